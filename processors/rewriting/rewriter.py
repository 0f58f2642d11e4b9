"""The learned rewriter."""

from processors.incidents import Incident, Line
from processors.models import Models
from processors.pack import Pack
from processors.squads import Teams
from processors.templating import Wording


class Rewriter:
    """Shared by all matches in one language."""

    def __init__(self, models: Models, pack: Pack, guarded: bool = True) -> None:
        self._pack = pack

    def rewrite(self, line: Line, incident: Incident, teams: Teams) -> tuple[Wording, ...]:
        """The model's sentences for a formulaic line that pass the guard, best first."""
        return ()
