"""Slow results, remembered on disk."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Hashable, Sequence
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from model_export.errors import TrainingError

_Key = TypeVar("_Key", bound=Hashable)
_Value = TypeVar("_Value")


class Memo:
    """JSON values, by a topic and a key whose `repr` holds all that the value depends on."""

    def __init__(self, work: Path) -> None:
        self._file = work / "memo-1.sqlite"
        try:
            work.mkdir(parents=True, exist_ok=True)
            with closing(self._connect()) as db:
                db.execute("CREATE TABLE IF NOT EXISTS memo (key BLOB PRIMARY KEY, value TEXT)")
        except (OSError, sqlite3.Error) as error:
            raise TrainingError(f"cannot use {self._file}: {error}; delete it, or give another --work") from error

    def many(self, topic: object, keys: Sequence[_Key], compute: Callable[[list[_Key]], list[_Value]]) -> list[_Value]:
        """`compute` is given only the keys not seen before, each once."""
        digests = {key: hashlib.blake2b(ascii((topic, key)).encode(), digest_size=12).digest() for key in keys}
        with closing(self._connect()) as db:
            rows = {key: db.execute("SELECT value FROM memo WHERE key = ?", [digests[key]]).fetchone() for key in keys}
            values = {key: json.loads(row[0]) for key, row in rows.items() if row}
            if missing := [key for key in rows if key not in values]:
                values |= zip(missing, compute(missing), strict=True)
                with db:
                    fresh = [(digests[key], json.dumps(values[key])) for key in missing]
                    db.executemany("INSERT OR REPLACE INTO memo VALUES (?, ?)", fresh)
        return [values[key] for key in keys]

    def one(self, topic: object, key: Hashable, compute: Callable[[], _Value]) -> _Value:
        return self.many(topic, [key], lambda _: [compute()])[0]

    def _connect(self) -> sqlite3.Connection:
        db = sqlite3.connect(self._file, timeout=60)
        db.execute("PRAGMA synchronous = OFF")  # a lost entry is only computed again
        return db
