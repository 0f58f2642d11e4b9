"""Chances, missed penalties, cards and substitutions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from re import Match
from typing import Any

from processors.clock import Period
from processors.fields import Side, opponent
from processors.incidents import Incident, Kind
from processors.reading.ticker.cast import Cast
from processors.reading.ticker.goals import Placed, shot_details
from processors.reading.ticker.rows import Row

_SAME_CARD = 5, 12
_PENALTY_WAIT = 4, 10


def read_play(rows: Sequence[Row], told: set[str], cast: Cast) -> Iterator[Placed]:
    """`told`: the lines of the goals, whose shots are no chances."""
    award: Row | None = None
    for row in rows:
        note = row.note
        if row.line.id in told:
            award = None
        elif row.is_news:
            award = row if note.says(note.cues.goals.penalty) else award
            if award and award.is_near(row, *_PENALTY_WAIT) and (missed := _missed_penalty(row, award, rows, cast)):
                told, award = told | set(missed.sources), None
                yield row, missed
            elif note.shooter and note.shot and not note.call and (attempt := _attempt(row, rows, told, cast)):
                yield row, attempt
        if row.is_news:
            yield from ((row, incident) for incident in _substitutions(row, cast))
            booked = note.says(note.cues.play.yellow_card) if not note.says(note.cues.play.red_card) else None
            name = _carded(row, booked, ()) if booked else None
            if player := cast.member(name, cast.side(name)):
                yield row, _at(row, Kind.YELLOW_CARD, side=player.side, player=player)


def read_red_cards(rows: Sequence[Row], cast: Cast) -> list[Placed]:
    """One for each sending-off, however often it is mentioned. One that names nobody holds the article."""
    cards: list[Placed] = []
    for row in rows:
        note, cues = row.note, row.note.cues.play
        if cards and note.says(cues.rescinded) and cards[-1][0].is_near(row, *_SAME_CARD):
            cards.pop()
            continue
        typed = row.known if row.known and row.known.kind is Kind.RED_CARD else None
        found = note.says(cues.red_card)
        in_match = row.period is not Period.PRE_MATCH and row.known is None and not cues.not_a_player.search(note.text)
        if not typed and not (found and in_match):
            continue
        name = typed.player.name if typed and typed.player else _carded(row, found, ()) if found else None
        named = name is not None
        recent = cards and cards[-1][0].is_near(row, *_SAME_CARD)
        twin = next((n for n, (_, card) in enumerate(cards) if card.player and card.player.name == name), None)
        if twin is None and recent and (not named or cards[-1][1].player is None or cards[-1][1].doubt):
            twin = len(cards) - 1
        if twin is not None and (not named or (cards[twin][1].player and not cards[twin][1].doubt)):
            continue
        if twin is None and not typed and not named and not row.is_news and (cards or not row.in_play):
            continue
        sources = [row]
        if not named and found:
            before = [other for other in rows[max(row.index - 2, 0) : row.index] if other.is_near(row, 2, 2)]
            name, sources = _carded(row, found, before), [row, *before]
        following = rows[row.index + 1 : row.index + 2]
        if name is None and not note.players and following and (name := following[0].note.player(cues.alone)):
            sources = [row, *following]
        side = (typed and typed.side) or cast.side(name) or _only_team(row, named)
        card = _at(
            cards[twin][0] if twin is not None else row,
            Kind.RED_CARD,
            side=side,
            player=cast.person(name, side),
            doubt=f"the name {name} comes only once, and may be misread" if name in cast.unsure else None,
            **note.details("cause"),
        )
        card = replace(card, sources=tuple(source.line.id for source in sources))
        if twin is None:
            cards.append((row, card))
        else:
            cards[twin] = cards[twin][0], card
    return cards


def _at(row: Row, kind: Kind, *more: Row, **fields: Any) -> Incident:
    sources = tuple(dict.fromkeys(source.line.id for source in (row, *more)))
    return Incident(kind, sources, row.clock, row.period, prose=True, **fields)


def _only_team(row: Row, named: bool) -> Side | None:
    sides = set(row.note.teams.values())
    return sides.pop() if len(sides) == 1 and not named and not row.note.players else None


def _carded(row: Row, card: Match[str], before: Sequence[Row]) -> str | None:
    """Named with the card, else the one player whom this line or those just before blame for a foul."""
    note, cues = row.note, row.note.cues.play
    for pattern in cues.carded:
        for found in pattern.finditer(note.text):
            if found.start() < card.end() and card.start() < found.end():
                return note.players[found.start(1)]
    if name := note.player(cues.offender):
        return name
    blamed = {name for other in before if (name := other.note.player(cues.offender))}
    return blamed.pop() if len(blamed) == 1 and not note.players else None


def _ending(row: Row, rows: Sequence[Row]) -> Row | None:
    """The line that tells how this line's shot ended."""
    if row.note.outcome:
        return row
    following = rows[row.index + 1] if row.index + 1 < len(rows) else None
    if following and following.is_news and row.is_near(following, 1, 1):
        note = following.note
        return following if note.outcome and not (note.shot or note.call or note.details("delivery")) else None
    return None


def _failure(row: Row, ending: Row, side: Side, cast: Cast) -> dict[str, Any]:
    start = row.note.shot.start() if ending is row and row.note.shot else 0
    outcome = ending.note.outcome
    fields = {"outcome": outcome} | (ending.note.details("target", start=start) if outcome != "saved" else {})
    if outcome in ("saved", "blocked"):
        fields.pop("target", None)
        stopper = ending.note.player(ending.note.cues.play.keeper, start)
        if outcome == "saved" or stopper in cast.keepers:
            fields |= {"outcome": "saved", "keeper": cast.member(stopper, opponent(side))}
    return fields


def _attempt(row: Row, rows: Sequence[Row], told: set[str], cast: Cast) -> Incident | None:
    name, ending = row.note.shooter, _ending(row, rows)
    side = cast.side(name)
    player = cast.member(name, side)
    if ending is None or ending.line.id in told or player is None or side is None:
        return None
    details = shot_details(row, side, cast)
    details.pop("target", None)
    return _at(row, Kind.ATTEMPT, ending, side=side, player=player, **details | _failure(row, ending, side, cast))


def _missed_penalty(row: Row, award: Row, rows: Sequence[Row], cast: Cast) -> Incident | None:
    cues = row.note.cues.goals
    said = row.note.says(cues.penalty_missed)
    run_up = [other for other in rows[max(award.index, row.index - 2) : row.index + 1] if other.note.player(cues.taker)]
    if not (said or (run_up and row.note.outcome)) or any(o.note.details("situation") for o in run_up):
        return None
    name = run_up[-1].note.player(cues.taker) if run_up else row.note.shooter
    side = cast.side(name)
    if side is None or (player := cast.member(name, side)) is None:
        return None
    return _at(row, Kind.PENALTY_MISSED, award, *run_up, side=side, player=player, **_failure(row, row, side, cast))


def _substitutions(row: Row, cast: Cast) -> Iterator[Incident]:
    note = row.note
    # With more than two names, who replaced whom is too easily misread.
    found = next(filter(None, map(note.says, note.cues.play.substitution)), None) if len(note.players) == 2 else None
    if found:
        on, off = note.players[found.start("on")], note.players[found.start("off")]
        side = cast.side(off) or cast.side(on)
        if (player := cast.member(on, side)) and (other := cast.member(off, side)):
            yield _at(row, Kind.SUBSTITUTION, side=side, player=player, other=other)
