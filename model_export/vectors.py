"""Pretrained word vectors in the text format of word2vec, GloVe and fastText."""

import gzip
import math
from collections.abc import Collection
from pathlib import Path

from model_export.errors import TrainingError


def read_vectors(path: Path, wanted: Collection[str]) -> dict[str, list[float]]:
    """The vectors of the wanted lower-case words. The file is streamed: it may have millions of others."""
    vectors: dict[str, list[float]] = {}
    width = 0
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                word, *values = line.split(maxsplit=1) or [""]
                is_header = number == 1 and word.isdigit() and "".join(values).strip().isdigit()
                if is_header or word.lower() not in wanted or (word.lower() in vectors and not word.islower()):
                    continue
                vector = _numbers("".join(values))
                width = width or len(vector)
                if not vector or len(vector) != width:
                    raise TrainingError(f"{path}, line {number}: expected a word and {width or 'its'} numbers")
                vectors[word.lower()] = vector
    except (OSError, EOFError, UnicodeError) as error:
        raise TrainingError(f"cannot read {path} as word vectors in UTF-8 text: {error}") from error
    if not vectors:
        raise TrainingError(f"{path} has a vector for none of the archive's words")
    return vectors


def _numbers(text: str) -> list[float]:
    try:
        numbers = [float(value) for value in text.split()]
    except ValueError:
        return []
    return numbers if all(map(math.isfinite, numbers)) else []
