"""Who did it: each sign in a line counts as a vote for a player."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from processors.reading.prose.cast import Player
from processors.reading.prose.notes import Hit, Note

BILLED = 4.0
CREDITED = 3.0
SUBJECT = 2.0
ANTECEDENT = 1.25
GUESS = 0.5
NETWORK = 2.0
ALONE = 1.0


class Vote(NamedTuple):
    player: Player
    sign: str
    weight: float


class Standing(NamedTuple):
    player: Player
    weight: float
    signs: frozenset[str]


def scorer_votes(note: Note) -> Iterator[Vote]:
    providers = _places(note, "provider")
    for cue, weight in (("billed", BILLED), ("credit", CREDITED)):
        for hit in note.said.asserted(cue):
            who = note.meanings[hit.marks[0]]
            if isinstance(who, Player) and not (note.said.follows(hit.marks[0], "origin_before") and cue == "credit"):
                yield Vote(who, cue, weight)
    for hit in note.said.asserted("finish"):
        if vote := subject(note, hit, "finish"):
            yield vote
    yield from network_votes(note)
    involved = [who for place, who in note.players() if place not in providers and not is_bystander(note, place)]
    if involved and all(who.may_be(involved[0]) for who in involved):
        yield Vote(involved[0], "alone", ALONE)


def own_scorer_votes(note: Note) -> Iterator[Vote]:
    yield from (Vote(who, "credit", BILLED) for who in note.named("own_scorer"))
    yield from (Vote(who, "deflection", CREDITED) for who in note.named("deflection"))
    yield from (Vote(who, "billed", SUBJECT) for who in note.named("billed"))
    for hit in note.said.asserted("own_goal"):
        if vote := subject(note, hit, "finish"):
            yield vote
    yield from network_votes(note)


def network_votes(note: Note) -> Iterator[Vote]:
    return (Vote(who, "network", NETWORK * note.said.verdict.actors.get(place, 0)) for place, who in note.players())


def subject(note: Note, hit: Hit, sign: str) -> Vote | None:
    """The player who does what the hit says: the nearest before it who is not passed, beaten or passing."""
    said = note.said
    agent = said.leads_to(hit.end + 1, "agent")
    if (
        agent
        and isinstance(who := note.meanings[agent.start(1)], Player)
        and not said.follows(agent.start(1), "origin_before")
    ):
        return Vote(who, sign, SUBJECT)
    providers = _places(note, "provider")
    passed_over = False
    for place, who in reversed([(place, who) for place, who in note.players() if place < hit.start]):
        if is_bystander(note, place):
            continue
        described = any(place + 2 < other.start < hit.start for other in said.hits("someone"))
        if place in providers:
            passed_over = True
        elif described or passed_over:
            return Vote(who, sign, ANTECEDENT if said.follows(place, "receiver") and not passed_over else GUESS)
        else:
            return Vote(who, sign, SUBJECT if said.sentence(hit)[0] <= place else ANTECEDENT)
    return None


def is_bystander(note: Note, place: int) -> bool:
    said = note.said
    if said.leads_to(place + 1, "bystander_after"):
        return True
    if not said.follows(place, "bystander_before") or said.follows(place, "receiver"):
        return False
    return place not in _places(note, "shooter") and not said.leads_to(place + 1, "acting")


def ranked(votes: Iterable[Vote]) -> list[Standing]:
    """Best first. A sign counts once for a player, however often it is repeated."""
    ballots: list[tuple[Player, dict[str, float]]] = []
    # The most exact name goes first, so that a surname joins the full name that the same lines give.
    for player, sign, weight in sorted(votes, key=lambda vote: (len(vote.player.listed) != 1, -len(vote.player.words))):
        signs = next((signs for who, signs in ballots if who.may_be(player)), None)
        if signs is None:
            ballots.append((player, signs := {}))
        signs[sign] = max(weight, signs.get(sign, 0))
    standings = (Standing(who, sum(signs.values()), frozenset(signs)) for who, signs in ballots)
    return sorted(standings, key=lambda standing: -standing.weight)


def winner(standings: list[Standing], least: float, margin: float) -> Player | None:
    if not standings or standings[0].weight < least:
        return None
    rival = standings[1].weight if len(standings) > 1 else 0
    return standings[0].player if standings[0].weight - rival >= margin else None


def _places(note: Note, cue: str) -> set[int]:
    return {place for hit in note.said.hits(cue) for place in hit.marks}
