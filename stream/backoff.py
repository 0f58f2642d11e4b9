"""How long to wait before trying an HTTP server again."""

import random
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

import httpx

_LONGEST_RETRY_AFTER = 3600


def backoff(failures: int, first: float, longest: float) -> float:
    """Doubles with each failure, with jitter so that many matches do not come back together."""
    return min(first * 2.0 ** min(failures - 1, 20), longest) * random.uniform(1, 1.25)


def retry_after(response: httpx.Response) -> float:
    """The seconds that the server asks for, as a number or a date; 0 if it does not say."""
    value, seconds = response.headers.get("Retry-After", "").strip(), 0.0
    with suppress(ValueError, OverflowError):
        seconds = int(value) if value.isdigit() else parsedate_to_datetime(value).timestamp() - time.time()
    return min(max(seconds, 0), _LONGEST_RETRY_AFTER)
