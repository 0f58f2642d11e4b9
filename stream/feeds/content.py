"""A file's bytes and text, within the limits on its size."""

import gzip
import json
import sys
import zlib
from io import BytesIO
from pathlib import Path

from stream.feeds.faults import Unreadable

FILE_BYTES = 256 * 2**20
EXPANSION = 200
"""Real feeds compress up to about 25 times."""
_ALWAYS_ALLOWED = 16 * 2**20
_CHUNK = 2**20

ENCODING_ADVICE = "name its encoding with --encoding, such as cp1252 or gb18030"


def read_bytes(path: Path) -> bytes:
    """The content of a file, or of standard input for `-`, unzipped if it is gzipped."""
    try:
        if str(path) == "-":
            raw = sys.stdin.buffer.read(FILE_BYTES + 1)
        else:
            _check_size(path.stat().st_size)
            with path.open("rb") as file:
                raw = file.read(FILE_BYTES + 1)
    except OSError as error:
        raise Unreadable(error.strerror or str(error)) from error
    _check_size(len(raw))
    return _unzipped(raw) if raw.startswith(b"\x1f\x8b") else raw


def decode(raw: bytes, encoding: str | None) -> str:
    """A byte that is not text becomes a lone surrogate, so that it costs only the record that holds it."""
    try:
        return raw.decode(encoding or json.detect_encoding(raw), "surrogateescape").removeprefix("\ufeff")
    except UnicodeError as error:
        raise Unreadable(f"the file is not text in the expected encoding; {ENCODING_ADVICE}") from error


def first_undecoded(text: str) -> int | None:
    """Where `decode` first met a byte that is not text."""
    try:
        text.encode()
    except UnicodeEncodeError as error:
        return error.start
    return None


def check_expansion(expanded: int, compressed: int) -> None:
    limit = min(FILE_BYTES, max(_ALWAYS_ALLOWED, EXPANSION * compressed))
    if expanded > limit:
        raise Unreadable(f"the file expands to more than {limit // 2**20} MB, the limit for one of its size")


def _check_size(size: int) -> None:
    if size > FILE_BYTES:
        raise Unreadable(f"the file is over the limit of {FILE_BYTES // 2**20} MB; split it")


def _unzipped(raw: bytes) -> bytes:
    try:
        # Measured first and kept second, so that a refusal costs no memory.
        with gzip.open(BytesIO(raw)) as file:
            while file.read(_CHUNK):
                check_expansion(file.tell(), len(raw))
        return gzip.decompress(raw)
    except (OSError, EOFError, zlib.error) as error:
        raise Unreadable(f"the gzip file is damaged or cut off ({error})") from error
