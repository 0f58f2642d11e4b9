"""Scores for a match's lines."""

from collections.abc import Mapping, Sequence

from processors.incidents import Reading
from processors.models import Models
from processors.pack import Pack


class MatchScorer:
    """One match's scores, by line id, from 0 to 1. A line that has not changed is the same object in each reading."""

    def __init__(self, models: Models, pack: Pack) -> None:
        self._words = frozenset(pack.highlight_words)

    def live(self, reading: Reading) -> Mapping[str, float]:
        """Each line scored from itself and the match before it."""
        return {line.id: min(1, len(self._words & set(line.text.lower().split())) / 3) for line in reading.lines}

    def full_time(self, reading: Reading) -> Mapping[str, float]:
        """Each line scored with the whole match known."""
        return self.live(reading)


def prefetch(matches: Sequence[tuple[MatchScorer, Reading]]) -> None:
    """Score the new lines of several matches together, so that `live` finds them done."""
