"""Who did it: each sign in a line counts as a vote for a player."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from processors.reading.prose.cast import Player
from processors.reading.prose.cues import PLAYER
from processors.reading.prose.notes import Hit, Note

BILLED = 4.0
CREDITED = 3.0
FINISHER = 3.25
SUBJECT = 2.0
ANTECEDENT = 1.25
GUESS = 0.5
NETWORK = 2.0
HEADLINE = 1.5
ALONE = 1.0
POSSESSION = 1.0
LAST_NAMED = 0.8
_LEAST_LEFT = 0.5
_MOST_FINISHES = 6
"""Each is traced back through every name before it, so a run-on line would cost its length squared."""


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
    said, providers = note.said, _places(note, "provider")
    for cue, weight in (("billed", BILLED), ("credit", CREDITED), ("headline", HEADLINE)):
        for hit in said.asserted(cue):
            who = note.meanings[hit.marks[0]]
            passes = said.follows(hit.marks[0], "origin_before") or (cue == "headline" and hit.marks[0] in providers)
            if isinstance(who, Player) and (cue == "billed" or not passes):
                yield Vote(who, cue, weight)
    finishes = said.asserted("finish")[-_MOST_FINISHES:]
    finishers = [vote for hit in finishes if (vote := subject(note, hit, "finish", ruled_out))]
    # A move is told in order, so what sounds like an earlier finish may be a pass or a dribble.
    yield from (vote._replace(weight=vote.weight / 2) for vote in finishers[:-1])
    yield from finishers[-1:]
    if not finishers and not said.has("loose_ball"):
        yield from (Vote(who, "shot", ANTECEDENT) for who in note.named("stepped_up"))
    if finishers and finishers[-1].weight > GUESS and _has_the_ball(note, finishers[-1].player, finishes[-1].start):
        yield Vote(finishers[-1].player, "possession", POSSESSION)
    watchers = (place for place, _ in note.players() if _only_watches(note, place))
    yield from network_votes(note, but={*watchers, *providers, *ruled_out})
    # Names after the finish belong to the celebration, or to the inquest.
    end = said.sentence(finishes[-1])[1] if finishers else len(said.text)
    later = (place for place, _ in note.players() if place > end)
    for last in _by_position(note, {*ruled_out, *later, *providers}):
        yield last
        if not finishers and had_a_shot(note, last.player):
            yield Vote(last.player, "attempt", GUESS)


def own_scorer_votes(note: Note, ruled_out: Collection[int] = ()) -> Iterator[Vote]:
    yield from (Vote(who, "credit", BILLED) for who in note.named("own_scorer"))
    yield from (Vote(who, "deflection", CREDITED) for who in note.named("deflection"))
    yield from (Vote(who, "billed", SUBJECT) for who in note.named("billed"))
    for hit in note.said.asserted("own_goal"):
        if vote := subject(note, hit, "finish", ruled_out):
            yield vote
    yield from network_votes(note)
    yield from _by_position(note, ruled_out)


def _has_the_ball(note: Note, player: Player, before: int) -> bool:
    """Whether the last mention opens a clause or receives a pass. After any other word it may be a beaten man's."""
    place = max((place for place, who in note.players() if place < before and who == player), default=None)
    return place is not None and (_opens_a_clause(note, place) or _receives(note, place))


def _receives(note: Note, place: int) -> bool:
    return note.said.follows(place, "receiver") or note.said.leads_to(place + 1, "sent_through") is not None


def _opens_a_clause(note: Note, place: int) -> bool:
    return place == 0 or note.said.follows(place, "clause_start")


def _only_watches(note: Note, place: int) -> bool:
    watches = note.said.leads_to(place + 1, "bystander_after") is not None and place not in _places(note, "shooter")
    return watches or _is_mere_object(note, place)


def _is_mere_object(note: Note, place: int) -> bool:
    """In "A passes to B and heads home the return", the finish is still A's: no word hands the sentence to B."""
    said = note.said
    finish = next((hit for hit in said.hits("finish") if hit.start > place), None)
    if finish is None or said.sentence(finish)[0] > place or _opens_a_clause(note, place):
        return False
    if place in _places(note, "shooter") or said.leads_to(place + 1, "acting"):
        return False
    if said.leads_to(place + 1, "verb") and not said.text.startswith(",", place + 1):
        return False
    between = [hit for cue in ("takes_over", "someone") for hit in said.hits(cue) if place < hit.start <= finish.start]
    return not between and any(place < hit.start < finish.start for hit in said.hits("goes_on"))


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
    return any(place + 2 < hit.start < before and said.follows(hit.start, "receiver") for hit in _described(note))


def _described(note: Note) -> list[Hit]:
    """Descriptions that stand in for a name, without those of a player who is merely beaten."""
    said = note.said
    return [
        hit
        for hit in said.hits("someone")
        if not said.text.startswith(f" {PLAYER}", hit.end)
        and (said.follows(hit.start, "receiver") or not said.follows(hit.start, "bystander_before"))
    ]


def network_votes(note: Note, but: Collection[int] = ()) -> Iterator[Vote]:
    """The network knows no sides. What it gave to players who cannot have done it goes, in part, to the others."""
    actors = note.said.verdict.actors
    weight = NETWORK / max(_LEAST_LEFT, 1 - sum(actors.get(place, 0) for place in but))
    return (Vote(who, "network", weight * actors.get(place, 0)) for place, who in note.players() if place not in but)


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
        described = any(place + 2 < other.start < hit.start for other in _described(note))
        if place in providers or _passes_on(note, place, hit.start):
            passed_over = True
        elif described or passed_over:
            return Vote(who, sign, ANTECEDENT if _receives(note, place) and not passed_over else GUESS)
        elif sign == "finish" and _leads_straight_to(note, place, hit):
            return Vote(who, sign, FINISHER)
        else:
            return Vote(who, sign, SUBJECT if said.sentence(hit)[0] <= place else ANTECEDENT)
    return None


def _leads_straight_to(note: Note, place: int, hit: Hit) -> bool:
    """Whether nothing but the player's own movement stands between the name and the finish."""
    said = note.said
    paired = said.text.endswith(f"{PLAYER} and ", 0, place) and not said.text.endswith(f", {PLAYER} and ", 0, place)
    return not paired and said.spans(place + 1, hit.start, "own_act")


def had_a_shot(note: Note, player: Player) -> bool:
    if any(who.may_be(player) for who in note.named("shooter") + note.named("taker")):
        return True
    places = {place for place, who in note.players() if who.may_be(player)} - _places(note, "provider")
    return any(note.said.leads_to(place + 1, "had_a_shot") for place in places)


def last_touch(note: Note, scorer: Player) -> tuple[int, int]:
    """Where the scorer is last named before a finish, and where that finish is. The line's ends stand in for either."""
    finishes = [hit.start for hit in note.said.asserted("finish")] or [len(note.said.text)]
    last = max((place for place, who in note.players() if place < finishes[-1] and who.may_be(scorer)), default=-1)
    return last, next(start for start in finishes if start > last)


def overtaken(note: Note, scorer: Player, team_mates: Collection[int]) -> bool:
    """Whether the ball may have gone to someone else between the scorer's last mention and the finish."""
    said = note.said
    last, end = last_touch(note, scorer)
    for place in team_mates:
        if last < place < end and not (said.follows(place, "alongside") or _only_watches(note, place)):
            return True
        # "A fires it in and B ...": what sounded like a finish may have been a cross.
        if end < place < said.sentence(Hit(end, end + 1, ()))[1] and said.follows(place, "and_then"):
            return True
    described = [hit.start for hit in _described(note) if last < hit.start < end]
    start = said.sentence(Hit(last, last + 1, ()))[0] if last >= 0 else 0
    if described and any(start <= hit.start < end for hit in said.hits("one_of_two")):
        return True
    # After a save, "the substitute" is seldom the player whose shot it was.
    saves = [hit.start for hit in said.hits("outcomes.saved") if last < hit.start < end]
    if saves and any(saves[0] < place for place in described):
        return True
    return bool(saves) and said.has("rebound") and not any(saves[0] < hit.start < end for hit in said.hits("himself"))


def is_bystander(note: Note, place: int) -> bool:
    said = note.said
    if said.leads_to(place + 1, "bystander_after") or said.follows(place, "replaced_before"):
        return True
    if _is_mere_object(note, place):
        return True
    if (
        said.follows(place, "receiver")
        and said.hedged(Hit(place, place + 1, ()))
        and said.leads_to(place + 1, "unused")
    ):
        return True
    if said.text.endswith(f"{PLAYER} and ", 0, place) and said.follows(place - len(f"{PLAYER} and "), "beaten_pair"):
        return not said.leads_to(place + 1, "verb")
    if not said.follows(place, "bystander_before") or said.follows(place, "receiver"):
        return False
    if place in _places(note, "headline") and not said.follows(place, "origin_before"):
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
