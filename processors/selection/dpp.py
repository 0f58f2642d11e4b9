"""Choosing lines under a length budget."""

from collections.abc import Sequence
from typing import NamedTuple

from processors.incidents import Reading


class Candidate(NamedTuple):
    position: int
    """In `Reading.lines`."""
    score: float
    cost: int
    """Characters that telling it will take."""


def choose(candidates: Sequence[Candidate], budget: int, reading: Reading) -> list[Candidate]:
    """The candidates to tell, best first."""
    chosen = []
    for candidate in sorted(candidates, key=lambda candidate: -candidate.score):
        if candidate.cost <= budget:
            chosen.append(candidate)
            budget -= candidate.cost
    return chosen
