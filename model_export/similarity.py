"""BERTScore F1 for pairs of texts, remembered on disk."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Protocol

from model_export.errors import TrainingError
from model_export.memo import Memo

TextPair = tuple[str, str]


class Similarity(Protocol):
    """Scores pairs of texts; higher is more alike."""

    name: str

    def __call__(self, pairs: Sequence[TextPair]) -> list[float]: ...


class BertSimilarity:
    """bert-score embeds each distinct text of a call once, so pass related pairs together."""

    def __init__(self, model: str, layers: int, memo: Memo) -> None:
        self._model, self._layers, self._memo = model, layers, memo
        self.name = f"{model}, layer {layers}"

    def __call__(self, pairs: Sequence[TextPair]) -> list[float]:
        # bert-score crashes on an empty text.
        whole = [pair for pair in pairs if all(text.strip() for text in pair)]
        scores = dict(zip(whole, self._memo.many(self.name, whole, self._score), strict=True))
        return [scores.get(pair, 0.0) for pair in pairs]

    def _score(self, pairs: list[TextPair]) -> list[float]:
        candidates, references = map(list, zip(*pairs, strict=True))
        _, _, f1 = self._scorer.score(candidates, references, batch_size=16)
        return [round(value, 5) for value in f1.tolist()]

    @cached_property
    def _scorer(self) -> Any:
        from bert_score import BERTScorer  # seconds to import, and a warm cache needs none of it
        from transformers.utils import logging

        logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        try:
            return BERTScorer(model_type=self._model, num_layers=self._layers, use_fast_tokenizer=True)
        except (OSError, ValueError, AssertionError) as error:  # it asserts that the model has so many layers
            raise TrainingError(
                f"cannot load the BERTScore model {self.name}: {error} "
                "Name another, or a downloaded copy, with --bert-model and --bert-layers."
            ) from error
