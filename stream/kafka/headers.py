"""The headers of Pressbox's own records. Their values are UTF-8 text."""

TOPIC_FORMAT = "1"

FORMAT = "pressbox-format"
"""On every record that the worker writes: `TOPIC_FORMAT`."""
REVISION = "pressbox-revision"
"""On an article: its revision."""
FIRST_EVENT = "pressbox-first-event"
"""On an article: its match's first event, by which a rebuild knows that it has them all."""
AFTER = "pressbox-after"
"""On `settled` and `stale`: the revision that began the wait. Any event since then voids it."""
ORIGIN = "pressbox-origin"
"""On a forwarded event or a dead letter: `partition:offset@timestamp` of the original."""
REASON = "pressbox-reason"
"""On a dead letter: why it was refused."""


def origin(partition: int, offset: int, timestamp_ms: int) -> str:
    return f"{partition}:{offset}@{timestamp_ms}"
