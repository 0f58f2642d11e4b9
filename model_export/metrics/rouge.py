"""ROUGE F1: rouge-score's, on stemmed words or on characters, and ROUGE-SU4, which that package lacks."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import TypeVar

from rouge_score.rouge_scorer import RougeScorer
from rouge_score.tokenizers import DefaultTokenizer

from model_export.conventions import conventions

_Gram = TypeVar("_Gram", bound=Hashable)
_CHARACTER = re.compile(r"[\u4e00-\u9fff]|[a-z]+|\d+")
_WORD = re.compile(r"[a-z0-9]+")
_SKIP = 4


class Rouge:
    def __init__(self, language: str) -> None:
        self._known = conventions(language)
        # Stemming is most of the cost, and a match has few distinct words.
        self._stems = lru_cache(100_000)(DefaultTokenizer(use_stemmer=True).tokenize)
        self._scorer = RougeScorer(["rouge1", "rouge2", "rougeLsum"], tokenizer=self)

    def tokenize(self, text: str) -> list[str]:
        if self._known.reports.unit == "character":
            return _CHARACTER.findall(text.lower())
        return [stem for word in _WORD.findall(text.lower()) for stem in self._stems(word)]

    def bigrams(self, text: str) -> Counter[tuple[str, str]]:
        return Counter(pairwise(self.tokenize(text)))

    def scores(self, report: str, article: str) -> dict[str, float]:
        report, article = ("\n".join(self._known.sentences(text)) for text in (report, article))
        scores = {name: score.fmeasure for name, score in self._scorer.score(report, article).items()}
        return scores | {"rougeSU4": overlap_f(self._skip_grams(report), self._skip_grams(article))}

    def best_bigram_f(self, lines: Sequence[str], sentences: Sequence[str]) -> list[float]:
        """Each line's highest ROUGE-2 against any of the sentences."""
        wanted = [self.bigrams(sentence) for sentence in sentences]
        return [max((overlap_f(line, other) for other in wanted), default=0.0) for line in map(self.bigrams, lines)]

    def _skip_grams(self, text: str) -> Counter[tuple[str, ...]]:
        """Single words, and ordered pairs with at most four words between them."""
        words = self.tokenize(text)
        grams: Counter[tuple[str, ...]] = Counter((word,) for word in words)
        for distance in range(1, _SKIP + 2):
            grams.update(zip(words, words[distance:], strict=False))
        return grams


def overlap_f(one: Counter[_Gram], other: Counter[_Gram]) -> float:
    shared = sum(min(one[gram], other[gram]) for gram in one.keys() & other.keys())
    return 2 * shared / (one.total() + other.total()) if shared else 0.0


@cache
def rouge_for(language: str) -> Rouge:
    return Rouge(language)
