"""Sendings-off. No score checks them, so every sign of one that the lines do not explain holds the article."""

from dataclasses import dataclass, replace

from processors.fields import Side
from processors.incidents import GOAL_KINDS, Incident, Kind
from processors.reading.prose.cast import Cast, Player
from processors.reading.prose.classifier import Topic
from processors.reading.prose.notes import Hit, Note
from processors.reading.prose.roles import BILLED, SUBJECT, Vote, network_votes, ranked, subject, winner

_ENOUGH_VOTES = 2.75
_CLEAR_MARGIN = 2.0
_UNCUED_ODDS = 2.5
_SAME_INCIDENT = {"minutes": 3, "lines": 3}
_ONLY_ON_THE_PITCH = GOAL_KINDS | {Kind.ATTEMPT}


@dataclass(slots=True)
class _Card:
    notes: list[Note]
    player: Player | None
    doubt: str | None = None


def shows_red(note: Note) -> bool:
    """Whether the line tells of a player being sent off now."""
    said = note.said
    if note.known:
        return note.known.kind is Kind.RED_CARD
    if said.asserted("rescinded"):
        return False
    told = [hit for hit in said.here("red") if not any(hit.start < p.end and p.start < hit.end for p in _aside(note))]
    if told:
        return True
    return not said.has("red") and not said.has("elsewhere") and said.verdict.odds[Topic.RED_CARD] > _UNCUED_ODDS


def bears_on_red(note: Note) -> bool:
    said = note.said
    return shows_red(note) or any(said.here(cue) for cue in ("red_past", "short_handed", "rescinded"))


def offender(notes: list[Note], cue: str = "offender") -> Player | None:
    votes = []
    for note in notes:
        said = note.said
        votes += [Vote(who, "named", BILLED) for who in note.named(cue)]
        culprits = [
            who
            for place, who in note.players()
            if not said.follows(place, "victim_before") and not said.leads_to(place + 1, "victim_after")
        ]
        if culprits and all(who.may_be(culprits[0]) for who in culprits):
            votes.append(Vote(culprits[0], "alone", SUBJECT))
        elif culprits and (hits := said.asserted("red")) and (vote := subject(note, hits[0], "subject")):
            votes += [vote._replace(weight=1)] if vote.player in culprits else []
        votes += network_votes(note)
    return winner(ranked(votes), _ENOUGH_VOTES, _CLEAR_MARGIN)


def red_cards(notes: list[Note], played: list[tuple[int, Incident]], cast: Cast) -> list[tuple[int, Incident]]:
    """`notes` bear on a red card; `played` are the match's other incidents, which can contradict one."""
    cards: list[_Card] = []
    for note in notes:
        near = cards[-1] if cards and note.soon_after(cards[-1].notes[-1], **_SAME_INCIDENT) else None
        if shows_red(note):
            _add(cards, note, near, cast)
        elif note.said.here("rescinded"):
            cards = cards[:-1] if near and not near.notes[0].known else cards
        elif _is_unexplained(note, cards):
            cards.append(_Card([note], None, "the commentary speaks of a sending-off that no line tells"))
    incidents = [(card.notes[0].index, _incident(card, notes, played, cast)) for card in cards]
    return incidents + _second_bookings(played, incidents)


def _aside(note: Note) -> list[Hit]:
    return [*note.said.hits("red_past"), *note.said.hits("staff"), *note.said.hits("red_idiom")]


def _add(cards: list[_Card], note: Note, near: _Card | None, cast: Cast) -> None:
    player = offender([note])
    same = next((card for card in cards if card.player and player and card.player.may_be(player)), None)
    if note.known and any(card.notes[0].known for card in (same, near) if card):
        same = near = None
    if same is None and near and (player is None or near.player is None) and not note.said.has("another_red"):
        same = near
    if same:
        same.notes.append(note)
        same.player, same.doubt = same.player or player, None if player else same.doubt
    elif note.known or player or not cards or note.said.has("another_red") or note.said.verdict.topic is Topic.RED_CARD:
        doubt = "the player is in neither line-up" if player and cast.is_stranger(player, None) else None
        if (player and sum(not who.may_be(player) for who in note.named("offender"))) or note.said.has("two_reds"):
            doubt = "the line may tell of two sendings-off"
        cards.append(_Card([note], player, doubt))


def _is_unexplained(note: Note, cards: list[_Card]) -> bool:
    said = note.said
    if said.has("staff") or (said.has("for_now") and not said.here("red_past")):
        return False
    if said.here("short_handed") and said.has("nine_men"):
        return len(cards) < 2
    dismissed = note.named("offender") if said.here("red_past") else []
    named = [card.player for card in cards]
    return not cards or any(all(player and not player.may_be(who) for player in named) for who in dismissed)


def _incident(card: _Card, notes: list[Note], played: list[tuple[int, Incident]], cast: Cast) -> Incident:
    first = card.notes[0]
    later = [note for note in notes if note.index >= first.index]
    short, told = _short_sides(later, cast), _short_sides(card.notes, cast)
    side = cast.side(card.player) if card.player else None
    doubt = card.doubt
    if side and told and side not in told:
        doubt = "the player's team is not the one that is a man short"
    side = side or (short.pop() if len(short) == 1 else told.pop() if len(told) == 1 else None)
    described = [team for note in card.notes for team in note.teams("described_side")]
    side = side or (cast.side(described[0]) if len(described) == 1 else None)
    person = cast.person(card.player, side) if card.player else None
    sources = tuple(note.line.id for note in card.notes)
    for known in (note.known for note in card.notes if note.known):
        sources = tuple(dict.fromkeys(known.sources + sources))
        side = known.side or side
        person = replace(known.player, side=known.player.side or side) if known.player else person
        return replace(known, sources=sources, side=side, player=person, doubt=None if known.player else doubt)
    last = card.notes[-1].index + 1
    if person and any(at > last and i.player == person and i.kind in _ONLY_ON_THE_PITCH for at, i in played):
        doubt = f"{person.name} plays on afterwards"
    second = any(note.said.asserted("second_yellow") for note in card.notes)
    line = first.line
    card_read = Incident(Kind.RED_CARD, sources, line.clock, line.period, side, person, doubt=doubt, prose=True)
    return replace(card_read, cause="second_yellow") if second else card_read


def _short_sides(notes: list[Note], cast: Cast) -> set[Side]:
    return {side for note in notes for team in note.teams("short_side") if (side := cast.side(team))}


def _second_bookings(
    played: list[tuple[int, Incident]], reds: list[tuple[int, Incident]]
) -> list[tuple[int, Incident]]:
    """A player who is booked twice and never heard of again has been sent off, whatever the line calls it."""
    found = []
    bookings = [(at, card) for at, card in played if card.kind is Kind.YELLOW_CARD and card.player and card.prose]
    for place, (at, card) in enumerate(bookings):
        again = any(
            first.player == card.player and _apart(first, card, at - before) for before, first in bookings[:place]
        )
        stays = any(later > at and card.player in (other.player, other.other) for later, other in played)
        if again and not stays and all(red.player != card.player for _, red in reds):
            doubt = "the player is booked twice, but no line tells of a red card"
            found.append((at, replace(card, kind=Kind.RED_CARD, cause="second_yellow", doubt=doubt)))
    return found


def _apart(first: Incident, second: Incident, lines: int) -> bool:
    if first.clock and second.clock:
        return second.clock.elapsed - first.clock.elapsed > _SAME_INCIDENT["minutes"]
    return lines > _SAME_INCIDENT["lines"]
