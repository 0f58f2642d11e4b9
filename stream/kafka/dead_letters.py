"""A dead letter is the refused record's own key and bytes, with the reason and its origin as headers."""

from stream.kafka import headers
from stream.settings import Settings
from stream.store.records import Outgoing

_MOST_BYTES = 1_040_000
"""With its headers it must fit a broker's default limit, or it would block the outbox."""
_MOST_KEY_BYTES = 1024


def dead_letter(settings: Settings, key: bytes, value: bytes, origin: str, reason: str) -> Outgoing:
    if len(value) > _MOST_BYTES:
        reason += f"; only its first {_MOST_BYTES:,} bytes are kept"
    labels = {headers.ORIGIN: origin, headers.REASON: reason}
    return Outgoing(settings.topics.dead_letters, key[:_MOST_KEY_BYTES], value[:_MOST_BYTES], labels)
