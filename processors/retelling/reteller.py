"""Retelling a person's line."""

from collections.abc import Sequence

from processors.incidents import Incident, Line
from processors.pack import Pack
from processors.squads import Teams
from processors.templating import Wording


class Reteller:
    """Shared by all matches in one language."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack

    def retell(self, lines: Sequence[Line], incident: Incident, teams: Teams) -> tuple[Wording, ...]:
        """Report sentences for an incident's source lines, in order; none where they cannot be told safely."""
        return ()
