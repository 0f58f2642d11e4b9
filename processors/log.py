"""The commentary that stands, once corrections, repeats and retractions are applied."""

from processors import limits
from processors.events import CommentaryEvent, InvalidEvent, RetractEvent


class CommentaryLog:
    def __init__(self) -> None:
        self.rewrites = 0
        """Rises when `standing` changes other than at its end, so that a reader knows to start again."""
        self._latest: dict[str, CommentaryEvent] = {}
        self._retracted: dict[str, int | None] = {}
        self._standing: list[CommentaryEvent] | None = []

    def add(self, event: CommentaryEvent) -> bool:
        """Whether the line changed anything."""
        self._check_room(event.id)
        earlier = self._latest.get(event.id)
        if earlier and (_version(event) < _version(earlier) or event == earlier):
            return False
        self._latest[event.id] = event
        if event.id in self._retracted and self._retracted[event.id] is None:
            self._retracted[event.id] = _version(event)  # the line that an early retraction was waiting for
        if earlier is None and self._standing is not None and self._stands(event) and self._comes_last(event):
            self._standing.append(event)
        else:
            self._rewrite()
        return True

    def retract(self, event: RetractEvent) -> None:
        self._check_room(event.id)
        line = self._latest.get(event.id)
        version = _version(line) if line and event.version is None else event.version
        self._retracted[event.id] = max(
            (v for v in (version, self._retracted.get(event.id)) if v is not None), default=None
        )
        self._rewrite()

    def standing(self) -> list[CommentaryEvent]:
        """Lines with a `seq` in that order, and then the others as they first arrived."""
        if self._standing is None:
            lines = [line for line in self._latest.values() if self._stands(line)]
            numbered = sorted((line for line in lines if line.seq is not None), key=lambda line: (line.seq, line.id))
            self._standing = numbered + [line for line in lines if line.seq is None]
        return self._standing

    def _stands(self, line: CommentaryEvent) -> bool:
        retracted = self._retracted.get(line.id)
        return retracted is None or _version(line) > retracted

    def _comes_last(self, line: CommentaryEvent) -> bool:
        if line.seq is None or not self._standing:
            return True
        last = self._standing[-1].seq
        return last is not None and last < line.seq

    def _rewrite(self) -> None:
        self._standing = None
        self.rewrites += 1

    def _check_room(self, line_id: str) -> None:
        known = line_id in self._latest or line_id in self._retracted
        if not known and max(len(self._latest), len(self._retracted)) >= limits.LINES_PER_MATCH:
            raise InvalidEvent(f"id: the match has {limits.LINES_PER_MATCH:,} lines already, which is the limit")


def _version(line: CommentaryEvent) -> int:
    return line.version or 0
