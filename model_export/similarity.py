"""BERTScore F1 for pairs of texts, remembered on disk."""

from __future__ import annotations

import hashlib
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from model_export.errors import TrainingError

TextPair = tuple[str, str]


class Similarity(Protocol):
    """Scores pairs of texts; higher is more alike."""

    def __call__(self, pairs: Sequence[TextPair]) -> list[float]: ...


class BertSimilarity:
    """bert-score embeds each distinct text of a call once, so pass related pairs together."""

    def __init__(self, model: str, layers: int, cache: Path) -> None:
        self._model, self._layers = model, layers
        cache.mkdir(parents=True, exist_ok=True)
        self._file = cache / "bertscore-1.sqlite"

    def __call__(self, pairs: Sequence[TextPair]) -> list[float]:
        with closing(sqlite3.connect(self._file, timeout=60)) as db:
            db.execute("CREATE TABLE IF NOT EXISTS scores (key BLOB PRIMARY KEY, f1 REAL)")
            scores: dict[TextPair, float] = {}
            for pair in pairs:
                if not all(text.strip() for text in pair):  # bert-score crashes on an empty text
                    scores[pair] = 0.0
                elif row := db.execute("SELECT f1 FROM scores WHERE key = ?", [self._key(pair)]).fetchone():
                    scores[pair] = row[0]
            if missing := [pair for pair in dict.fromkeys(pairs) if pair not in scores]:
                candidates, references = map(list, zip(*missing, strict=True))
                _, _, f1 = self._scorer.score(candidates, references, batch_size=32)
                fresh = {pair: round(value, 5) for pair, value in zip(missing, f1.tolist(), strict=True)}
                with db:
                    rows = [(self._key(pair), value) for pair, value in fresh.items()]
                    db.executemany("INSERT OR REPLACE INTO scores VALUES (?, ?)", rows)
                scores |= fresh
        return [scores[pair] for pair in pairs]

    def _key(self, pair: TextPair) -> bytes:
        text = "\0".join((self._model, str(self._layers), *pair))
        return hashlib.blake2b(text.encode(), digest_size=12).digest()

    @cached_property
    def _scorer(self) -> Any:
        import transformers  # Seconds to import, and a warm cache needs none of it.
        from bert_score import BERTScorer

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            return BERTScorer(model_type=self._model, num_layers=self._layers, use_fast_tokenizer=True)
        except OSError as error:
            raise TrainingError(
                f"cannot load the BERTScore model {self._model!r}: {error}. "
                "Give a downloaded copy with --bert-model FOLDER."
            ) from error
