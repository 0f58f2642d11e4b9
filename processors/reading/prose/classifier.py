"""The learned line classifier: what a masked line tells, and which of its players did it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import numpy as np

from processors.models import ModelError, Models
from processors.reading.prose.cues import PLAYER

PART = "lines"
VERSION = 1
NETWORK = "classifier.onnx"
VOCABULARY = "vocabulary.json"
PADDING, UNKNOWN, START = range(3)
LONGEST = 200

_TOKEN = re.compile(r"[@#§%]|'s\b|\d+|[^\W\d]+(?:'(?!s\b)[^\W\d]+)?|[.,!?:()-]")
# Scores are rounded so that a machine's last digits cannot change an article.
_DIGITS = 2


class Topic(IntEnum):
    OTHER = 0
    GOAL = 1
    RULED_OUT = 2
    RED_CARD = 3
    YELLOW_CARD = 4
    SUBSTITUTION = 5
    ATTEMPT = 6
    INJURY = 7


@dataclass(frozen=True, slots=True)
class Verdict:
    topic: Topic
    odds: tuple[float, ...]
    """Log-odds of each topic against all the others."""
    actors: dict[int, float]
    """For each player's place in the line, the probability that the line is about what they did."""


def tokenize(masked: str) -> list[tuple[int, str]]:
    """Each token with its place. Training uses this too."""
    found = _TOKEN.finditer(masked)
    return [(token.start(), "0" if token[0].isdigit() else token[0]) for token in found][:LONGEST]


def encode(tokens: list[tuple[int, str]], ids: Mapping[str, int]) -> list[int]:
    return [START, *(ids.get(token, UNKNOWN) for _, token in tokens)]


class LineClassifier:
    def __init__(self, models: Models, language: str) -> None:
        part = models.part(language, PART, version=VERSION)
        if part is None:
            raise ModelError(f"no model folder has a line classifier for {language!r}, so prose cannot be read")
        self._part = part
        vocabulary = part.json(VOCABULARY)
        self._ids = {token: index for index, token in enumerate(vocabulary["tokens"], START + 1)}
        self.common_words = frozenset(vocabulary["common_words"])
        """Words that are not names, though a sentence or a headline may give them a capital."""

    def judge(self, masked: str) -> Verdict:
        tokens = tokenize(masked)
        batch = np.array([encode(tokens, self._ids)], dtype=np.int64)
        topics, actors = (output[0] for output in self._part.session(NETWORK).run(None, {"tokens": batch}))
        shares = np.clip(_softmax(topics), 1e-6, 1 - 1e-6)
        odds = np.log(shares / (1 - shares)).round(_DIGITS).tolist()
        players = {index: place for index, (place, token) in enumerate(tokens, 1) if token == PLAYER}
        # The start token stands for "none of them".
        chances = _softmax(actors[[0, *players]]).round(_DIGITS).tolist()[1:]
        return Verdict(Topic(odds.index(max(odds))), tuple(odds), dict(zip(players.values(), chances, strict=True)))


@lru_cache(maxsize=4)
def load_classifier(models: Models, language: str) -> LineClassifier:
    return LineClassifier(models, language)


def _softmax(logits: np.ndarray) -> np.ndarray:
    weights = np.exp(logits.astype(np.float64) - logits.max())
    return np.asarray(weights / weights.sum())
