"""Text as the rewriter reads and writes it. Unlike the selector's words, these pieces join back into a sentence."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

Pieces = tuple[str, ...]

PAD, UNKNOWN, START, END = range(4)
_RESERVED = ("<pad>", "<unk>", "<s>", "</s>")

_PIECE = re.compile(r"<\w+>|'s\b|[\u4e00-\u9fff]|[^\W\u4e00-\u9fff]+(?:(?:-|'(?!s\b))[^\W\u4e00-\u9fff]+)*|\S")
_CLINGS_LEFT = frozenset({".", ",", ";", ":", "!", "?", ")", "'s", "'"})


def split(text: str) -> Pieces:
    """Slots, words, ideographs and punctuation marks, in their own case."""
    return tuple(_PIECE.findall(text.replace("’", "'")))


def join(pieces: Iterable[str], separator: str = " ") -> str:
    text = ""
    for piece in pieces:
        text += piece if not text or piece in _CLINGS_LEFT or text.endswith("(") else separator + piece
    return text


class Vocabulary:
    """A source's piece that is not listed gets the id `len(self)` + its position, so that the pointer can copy it."""

    def __init__(self, pieces: Sequence[str]) -> None:
        self.pieces = tuple(pieces)
        self._ids = {piece: number for number, piece in enumerate(self.pieces)}

    @classmethod
    def of(cls, texts: Iterable[Pieces], size: int, least: int = 2) -> "Vocabulary":
        counts = Counter(piece for text in texts for piece in text if piece not in _RESERVED)
        return cls([*_RESERVED, *(piece for piece, count in counts.most_common(size) if count >= least)])

    def __len__(self) -> int:
        return len(self.pieces)

    def encode(self, text: Pieces, source: Pieces = ()) -> list[int]:
        copied = {piece: len(self) + position for position, piece in reversed(list(enumerate(source)))}
        return [self._ids.get(piece) or copied.get(piece, UNKNOWN) for piece in text]

    def decode(self, ids: Iterable[int], source: Pieces) -> Pieces:
        known = (*self.pieces, *source)
        return tuple(known[number] for number in ids)
