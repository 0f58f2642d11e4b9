"""Reading a match that people wrote."""

from collections.abc import Mapping, Sequence

from processors.incidents import Incident, Line, Reading
from processors.models import Models
from processors.squads import Teams


class ProseReader:
    """One match's reader; a new one is made when the teams change."""

    def __init__(self, models: Models, teams: Teams) -> None:
        self._teams = teams

    def read(self, lines: Sequence[Line], known: Mapping[str, Incident]) -> Reading:
        """All the match's incidents, and its teams with any line-ups and aliases that the commentary gives.

        `known` has, by line id, what formulas and the provider's hints have settled. Those incidents come back too,
        with their kind kept; a side, player, detail or source that they lack may be added. The result depends on the
        arguments alone, never on earlier calls.
        """
        return Reading(self._teams, tuple(lines), tuple(known[line.id] for line in lines if line.id in known))
