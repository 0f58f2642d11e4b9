"""Whether the worker is getting anywhere. The probes and the watchdog read it from their own threads."""

import time

from stream import metrics


class Health:
    def __init__(self, stall_seconds: float) -> None:
        self.joined = False
        self.rebuilding = False
        self.trouble: str | None = None
        """The service that cannot be used. A restart would not mend it, so it is no stall."""
        self._stall_seconds = stall_seconds
        self._progress = self._turn = time.monotonic()

    def turned(self) -> None:
        """The loop is running, whatever it achieves."""
        self._turn = time.monotonic()

    def progressed(self) -> None:
        self._progress = self._turn = time.monotonic()
        metrics.LAST_PROGRESS.set_to_current_time()

    def troubled(self, message: str) -> None:
        self.trouble = message
        self._progress = self._turn = time.monotonic()

    def not_alive(self) -> str | None:
        now = time.monotonic()
        if now - self._turn > self._stall_seconds:
            return f"the worker has been stuck for {now - self._turn:.0f} s"
        if now - self._progress > self._stall_seconds:
            what = "events are waiting, and the consumer has delivered none" if self.joined else "no group was joined"
            return f"{what} for {now - self._progress:.0f} s"
        return None

    def not_ready(self) -> str | None:
        if reason := self.not_alive() or self.trouble:
            return reason
        if not self.joined:
            return "joining the consumer group"
        return "rebuilding from Kafka" if self.rebuilding else None
