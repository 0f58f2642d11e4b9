"""The ledger: a match's facts, folded from its incidents."""

from dataclasses import dataclass

from processors.events import Result
from processors.incidents import Incident
from processors.squads import Teams


@dataclass(frozen=True)
class Ledger:
    teams: Teams
    incidents: tuple[Incident, ...]
    results: tuple[Result, ...]
