"""One match, from its first event to its published article."""

from datetime import datetime
from enum import Enum, auto

from processors.article import Article, ScoredLine
from processors.events import Event
from processors.incidents import Reading
from processors.selection.scorer import MatchScorer
from processors.writing.tools import Tools


class Wait(Enum):
    """What the worker's timer should wait for, counted from the match's last event."""

    PLAY = auto()
    """The match is on: write `stale` if the feed goes quiet."""
    SETTLE = auto()
    """It has ended: write `settled` after the settling time."""
    EXTRA_TIME = auto()
    """It has ended level and more may follow: write `settled` after ten minutes."""
    NOTHING = auto()
    """It has not kicked off, is stale already, or has settled."""


class Coverage:
    def __init__(self, match_id: str, tools: Tools, published: Article | None = None) -> None:
        self.match_id = match_id

    def apply(self, event: Event, revision: int = 0, at: datetime | None = None) -> None:
        """Take an event, cheaply. Raises `InvalidEvent`, and changes nothing, if the match is past a limit."""
        raise NotImplementedError

    def article(self) -> Article:
        """The article as of the last event. Until the teams are known it has no text, and `has_details` is false."""
        raise NotImplementedError

    @property
    def has_details(self) -> bool:
        raise NotImplementedError

    def lines(self) -> list[ScoredLine]:
        """The commentary in match order. A line that has not changed is the same object each time."""
        raise NotImplementedError

    def wait(self) -> Wait:
        raise NotImplementedError

    def scoring(self) -> tuple[MatchScorer, Reading] | None:
        raise NotImplementedError
