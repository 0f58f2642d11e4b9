"""A match's edits in order, and which of them are in force."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from processors.editing import actions
from processors.editing.events import EditEvent, Grounds


@dataclass
class Entry:
    event: EditEvent
    at: datetime | None
    grounds: Grounds
    """The event's own, until a `keep` renews them."""
    state: Literal["applied", "undone", "refused"] = "applied"
    kept: bool = False


class History:
    def __init__(self) -> None:
        self._entries: dict[str, Entry] = {}

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries.values())

    def __contains__(self, edit_id: str) -> bool:
        return edit_id in self._entries

    def add(self, event: EditEvent, at: datetime | None) -> None:
        if event.id in self._entries:
            return
        entry = Entry(event, at, event.grounds, "refused" if self._crossed(event) else "applied")
        action = event.action
        if isinstance(action, actions.Undo | actions.Keep) and (earlier := self._entries.get(action.edit)):
            if isinstance(action, actions.Keep):
                renewed = {"lines": event.grounds.lines, "facts": event.grounds.facts, "until": event.grounds.until}
                earlier.grounds = earlier.grounds.model_copy(update=renewed)
                earlier.kept = True
            elif earlier.state == "applied":
                earlier.state = "undone"
        self._entries[event.id] = entry

    def in_force(self) -> list[Entry]:
        return [entry for entry in self if entry.state == "applied"]

    def _crossed(self, event: EditEvent) -> bool:
        """Whether an edit that its author could not have seen changed the same thing first."""
        if event.edits_seen is None:
            return False
        unseen = [entry.event for entry in list(self)[event.edits_seen :] if entry.state == "applied"]
        if isinstance(event.action, actions.Approve):
            return bool(unseen)
        return subject(event) is not None and any(subject(other) == subject(event) for other in unseen)


def subject(event: EditEvent) -> str | None:
    """The thing that an edit changes, where two edits can change the same."""
    match event.action:
        case actions.SetHeadline():
            return "headline"
        case actions.RewriteSentence(sentence=sentence) | actions.DropSentence(sentence=sentence):
            return f"sentence {sentence}"
        case actions.CorrectGoal(goal=goal) | actions.RemoveGoal(goal=goal):
            return f"goal {goal}"
        case actions.CorrectRedCard(card=card) | actions.RemoveRedCard(card=card):
            return f"card {card}"
        case actions.AddGoal(side=side) | actions.AddRedCard(side=side):
            return f"{event.action.do} {side}"
        case actions.StateResult() | actions.NameTeams():
            return event.action.do
    return None
