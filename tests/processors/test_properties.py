"""The article is a pure function of the events."""

import random

from hypothesis import given
from hypothesis import strategies as st

from processors.events import CommentaryEvent, RetractEvent, SettledEvent
from tests.builders import generated

seeds = st.integers(0, 10_000)


@given(seeds, st.integers())
def test_redelivery_and_order_change_nothing(press, seed, shuffle_seed):
    events, _ = generated(seed)
    chance = random.Random(shuffle_seed)
    superseded = [e.model_copy(update={"version": 0, "text": "Delay over."}) for e in chance.sample(events[1:], 5)]
    delivered = events + superseded + chance.sample(events, 10)
    chance.shuffle(delivered)
    assert press.write(delivered) == press.write(events)


@given(seeds, st.integers(1, 20))
def test_any_batching_gives_the_same_articles(press, seed, size):
    events, _ = generated(seed)
    events.insert(-3, SettledEvent(match_id=events[0].match_id))
    batched = press.open(events[0].match_id)
    for count, event in enumerate(events, 1):
        batched.apply(event)
        if count % size == 0:
            press.prepare([batched])
            batched.article()
        if count % (3 * size) == 0:
            at_once = press.open(event.match_id)
            for each in events[:count]:
                at_once.apply(each)
            assert batched.article() == at_once.article()
    batched.apply(SettledEvent(match_id=batched.match_id))
    assert batched.article() == press.write(events)


@given(seeds, st.integers(1, 30), st.booleans())
def test_a_line_and_its_retraction_are_as_neither(press, seed, position, retraction_first):
    events, _ = generated(seed)
    line = events[position]
    assert isinstance(line, CommentaryEvent)
    retraction = RetractEvent(match_id=line.match_id, id=line.id)
    both = [retraction, *events] if retraction_first else [*events, retraction]
    assert press.write(both) == press.write([event for event in events if event is not line])


@given(seeds, st.sets(st.integers(1, 70), max_size=25))
def test_a_final_article_has_every_goal_whatever_the_feed_loses(press, seed, lost):
    events, goals = generated(seed)
    article = press.write([event for n, event in enumerate(events) if n not in lost])
    told = [(goal.player, goal.side, goal.clock) for goal in article.goals]
    assert article.score == tuple(sum(side == each for _, side, _ in told) for each in ("home", "away"))
    assert article.status != "final" or told == goals
    assert article.status == "final" or lost
