"""Correcting a name wherever it stands."""

import re
from collections.abc import Iterable


class Respelling:
    def __init__(self, wrong: str, right: str, names: Iterable[str] = ()) -> None:
        """`names` are the match's players. A corrected surname is also corrected where it stands alone."""
        # The right spelling maps to itself, so that one which contains the wrong one does not grow.
        self._swaps = {right: right, wrong: right}
        *_, old_surname = wrong.split()
        *_, new_surname = right.split()
        if " " in wrong and old_surname != new_surname:
            namesakes = {name: name for name in names if name != wrong and old_surname in name.split()}
            self._swaps = namesakes | {old_surname: new_surname} | self._swaps
        self._pattern = re.compile("|".join(map(re.escape, sorted(self._swaps, key=len, reverse=True))))

    def __call__(self, text: str) -> str:
        return self._pattern.sub(self._swap, text)

    def _swap(self, found: re.Match[str]) -> str:
        start, end = found.span()
        edges = found.string[max(start - 1, 0) : start + 1] if start else "", found.string[end - 1 : end + 1]
        return found[0] if any(map(_joined, edges)) else self._swaps[found[0]]


def _joined(pair: str) -> bool:
    """Whether two characters are of one word. Scripts without letter case put no space between words."""
    return len(pair) == 2 and all(letter.isdigit() or letter.lower() != letter.upper() for letter in pair)
