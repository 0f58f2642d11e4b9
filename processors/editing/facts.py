"""An editor's changes to the ledger. They come before verifying, so no edit can publish goals that do not add up."""

from collections.abc import Sequence
from dataclasses import replace

from processors.clock import EXTRA_HALF, HALF, REGULATION, Clock, Period, parse_clock
from processors.editing import actions
from processors.editing.events import EditEvent, is_edit_source
from processors.fields import Side, opponent
from processors.goals import is_goal, minutes_between, tally
from processors.incidents import Incident, Kind
from processors.ledger import Ledger, in_match_order
from processors.names import fold
from processors.squads import Person, Teams
from processors.statements import Statement

_SAME_INCIDENT_MINUTES = 2


def amend(ledger: Ledger, events: Sequence[EditEvent]) -> Ledger:
    told = ledger.goals
    for event in events:
        ledger = _amend(ledger, event)
    if ledger.goals == told:
        return ledger
    # The feed's running scores no longer hold once a goal has been added, moved or removed.
    return replace(ledger, incidents=tuple(replace(i, score=None) if is_goal(i) else i for i in ledger.incidents))


def _amend(ledger: Ledger, event: EditEvent) -> Ledger:
    match event.action:
        case actions.StateResult(score=score, shootout=shootout):
            return replace(ledger, statements=(Statement("editor", "finished", score, shootout, conclusive=True),))
        case actions.AddGoal() as goal:
            return _added(ledger, _incident(ledger, goal, event.source), ledger.goals, event.grounds.known, goal.number)
        case actions.AddRedCard() as card:
            return _added(ledger, _incident(ledger, card, event.source), ledger.red_cards, event.grounds.known)
        case actions.CorrectGoal(goal=source) as goal:
            return _corrected(ledger, _find(ledger.goals, source), _incident(ledger, goal, source))
        case actions.CorrectRedCard(card=source) as card:
            return _corrected(ledger, _find(ledger.red_cards, source), _incident(ledger, card, source))
        case actions.RemoveGoal(goal=source):
            return _swapped(ledger, _find(ledger.goals, source), None)
        case actions.RemoveRedCard(card=source):
            return _swapped(ledger, _find(ledger.red_cards, source), None)
    return ledger


def _incident(
    ledger: Ledger,
    said: actions.AddGoal | actions.CorrectGoal | actions.AddRedCard | actions.CorrectRedCard,
    source: str,
) -> Incident:
    kind = Kind(said.kind) if isinstance(said, actions.GoalFields) else Kind.RED_CARD
    side = opponent(said.side) if kind is Kind.OWN_GOAL else said.side
    clock = parse_clock(said.clock)
    period = _period(clock, ledger) if clock else Period.FIRST_HALF
    return Incident(kind, (source,), clock, period, side, _person(ledger.teams, said.player, side))


def _person(teams: Teams, name: str, side: Side) -> Person:
    """A listed player if the editor typed the name or part of it. A name that is only similar is the editor's word."""
    fits = [person for person in teams.candidates(name, side) if set(fold(name)) <= set(fold(person.name))]
    return fits[0] if len(fits) == 1 else Person(name, side)


def _period(clock: Clock, ledger: Ledger) -> Period:
    if clock.minute <= HALF:
        return Period.FIRST_HALF
    beyond = clock.minute > REGULATION and (ledger.had_extra_time or clock.minute >= EXTRA_HALF)
    return Period.EXTRA_TIME if beyond else Period.SECOND_HALF


def _find(incidents: Sequence[Incident], source: str) -> Incident | None:
    return next((incident for incident in incidents if source in incident.sources), None)


def _added(
    ledger: Ledger, new: Incident, others: Sequence[Incident], known: Sequence[str], number: int | None = None
) -> Ledger:
    """If the feed has since sent the line that it dropped, that is the same incident and not a second one."""
    for position, told in enumerate(others):
        if any(source in known or is_edit_source(source) for source in told.sources):
            continue
        near = minutes_between(new, told) <= _SAME_INCIDENT_MINUTES
        same_player = told.player == new.player
        counts_itself = is_goal(told) and told.score == tally(others[: position + 1])
        same = (near and (counts_itself or (same_player and not told.score))) or (same_player and not is_goal(told))
        if same and told.counts_for == new.counts_for:
            return _swapped(ledger, told, replace(new, sources=new.sources + told.sources))
    if number is None:
        return _with(ledger, [*ledger.incidents, new])
    earlier, later = others[: number - 1], others[number - 1 :]
    # Without clocks the feed's periods are guesses, and they must not undo the editor's order.
    if earlier and earlier[-1].period.rank > new.period.rank:
        new = replace(new, period=earlier[-1].period)
    if later and later[0].period.rank < new.period.rank:
        new = replace(new, period=later[0].period)
    place = ledger.incidents.index(later[0]) if later else len(ledger.incidents)
    return _with(ledger, [*ledger.incidents[:place], new, *ledger.incidents[place:]])


def _corrected(ledger: Ledger, old: Incident | None, new: Incident) -> Ledger:
    if old is None:
        return ledger
    period = new.period if old.clock and new.clock not in (None, old.clock) else old.period
    # How the feed told it belongs to the player that the feed named, so it is kept only for that player.
    confirmed = (old.player, old.side, old.kind) == (new.player, new.side, new.kind)
    kept = replace(old, doubt=None) if confirmed else replace(new, sources=old.sources)
    return _swapped(ledger, old, replace(kept, clock=new.clock or old.clock, period=period))


def _swapped(ledger: Ledger, old: Incident | None, new: Incident | None) -> Ledger:
    if old is None:
        return ledger
    swapped = (new if incident is old else incident for incident in ledger.incidents)
    return _with(ledger, [incident for incident in swapped if incident])


def _with(ledger: Ledger, incidents: list[Incident]) -> Ledger:
    return replace(ledger, incidents=tuple(in_match_order(incidents)))
