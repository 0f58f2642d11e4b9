"""The edits in force on one match."""

from collections.abc import Mapping
from datetime import datetime

from processors.article import Article
from processors.editing.events import EditEvent
from processors.incidents import Line
from processors.ledger import Ledger


class Edits:
    def __init__(self) -> None:
        self._events: list[EditEvent] = []

    def __len__(self) -> int:
        return len(self._events)

    def add(self, event: EditEvent, at: datetime | None) -> None:
        self._events.append(event)

    def amend_facts(self, ledger: Ledger) -> Ledger:
        """Runs before verifying and composing. Use `dataclasses.replace`: score and holds follow from the fields."""
        return ledger

    def amend_article(
        self, article: Article, lines: Mapping[str, Line], published: Article | None, review: bool
    ) -> Article:
        """Runs last: text, approval, withdrawal, notices and corrections. `published` is the last `final` revision."""
        return article
