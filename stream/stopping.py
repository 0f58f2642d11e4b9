"""Stopping threads cleanly."""

import signal
from threading import Event


def stop_on_signal() -> Event:
    """An event that Ctrl-C or SIGTERM sets."""
    stopping = Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    return stopping
