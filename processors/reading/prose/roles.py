"""Who did it: each sign in a line counts as a vote for a player."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from processors.reading.prose.cast import Player
from processors.reading.prose.notes import Hit, Note

BILLED = 4.0
CREDITED = 3.0
SUBJECT = 2.0
ANTECEDENT = 1.25
GUESS = 0.5
NETWORK = 2.0
HEADLINE = 1.5
ALONE = 1.0
LAST_NAMED = 0.8


class Vote(NamedTuple):
    player: Player
    sign: str
    weight: float


class Standing(NamedTuple):
    player: Player
    weight: float
    signs: frozenset[str]


def scorer_votes(note: Note, ruled_out: Collection[int] = ()) -> Iterator[Vote]:
    """`ruled_out` has the places of players who cannot have scored, being on the other side."""
    said = note.said
    for cue, weight in (("billed", BILLED), ("credit", CREDITED), ("headline", HEADLINE)):
        for hit in said.asserted(cue):
            who = note.meanings[hit.marks[0]]
            if isinstance(who, Player) and not (said.follows(hit.marks[0], "origin_before") and cue != "billed"):
                yield Vote(who, cue, weight)
    finishers = [vote for hit in said.asserted("finish") if (vote := subject(note, hit, "finish", ruled_out))]
    # A move is told in order, so what sounds like an earlier finish may be a pass or a dribble.
    yield from (vote._replace(weight=vote.weight / 2) for vote in finishers[:-1])
    yield from finishers[-1:]
    yield from network_votes(note)
    yield from _by_position(note, {*ruled_out, *_places(note, "provider")})


def own_scorer_votes(note: Note, ruled_out: Collection[int] = ()) -> Iterator[Vote]:
    yield from (Vote(who, "credit", BILLED) for who in note.named("own_scorer"))
    yield from (Vote(who, "deflection", CREDITED) for who in note.named("deflection"))
    yield from (Vote(who, "billed", SUBJECT) for who in note.named("billed"))
    for hit in note.said.asserted("own_goal"):
        if vote := subject(note, hit, "finish", ruled_out):
            yield vote
    yield from network_votes(note)
    yield from _by_position(note, ruled_out)


def _by_position(note: Note, ruled_out: Collection[int]) -> Iterator[Vote]:
    involved = [
        (place, who) for place, who in note.players() if place not in ruled_out and not is_bystander(note, place)
    ]
    if involved and not _passes_on(note, involved[-1][0], len(note.said.text)):
        last = involved[-1][1]
        yield Vote(last, "position", ALONE if all(who.may_be(last) for _, who in involved) else LAST_NAMED)


def _passes_on(note: Note, place: int, before: int) -> bool:
    """Whether the ball then goes to someone who is described but not named: "and tees up the youngster"."""
    said = note.said
    return any(place < hit.start < before and said.follows(hit.start, "receiver") for hit in said.hits("someone"))


def network_votes(note: Note) -> Iterator[Vote]:
    return (Vote(who, "network", NETWORK * note.said.verdict.actors.get(place, 0)) for place, who in note.players())


def subject(note: Note, hit: Hit, sign: str, ruled_out: Collection[int] = ()) -> Vote | None:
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
        if place in ruled_out or is_bystander(note, place):
            continue
        described = any(place + 2 < other.start < hit.start for other in said.hits("someone"))
        if place in providers or _passes_on(note, place, hit.start):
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
