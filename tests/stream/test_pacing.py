from stream.pacing import paced
from tests.builders import details, events, line


def test_matches_play_side_by_side_each_in_its_own_order():
    one = events(details(), line("a", "1", "x"), line("b", "5", "x"), line("c", "5", "x"), match_id="one")
    two = events(details(), line("d", "3", "x"), line("e", "2", "x"), line("f", None, "x"), match_id="two")
    schedule = [(seconds, event.id) for seconds, event in paced(one + two) if event.type == "commentary"]
    assert schedule == [(60, "a"), (180, "d"), (240, "e"), (270, "b"), (270, "f"), (300, "c")]


def test_a_mistyped_clock_does_not_stall_the_match():
    assert paced(events(line("a", "900", "x")))[0][0] == 600
