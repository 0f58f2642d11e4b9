import pytest
from pydantic import SecretStr

from processors.events import InvalidEvent, parse_event, validate_event
from stream.signing import sign, verify
from tests import builders as b

SECRET = SecretStr("a secret for tests alone")
GOAL = {"do": "add_goal", "player": "Luís Peixão", "side": "home", "clock": "45+2"}
EDIT = {"type": "edit", "match_id": "m1", "id": "e1", "editor": "Ana", "action": GOAL}


def test_a_signature_holds_across_the_wire_and_fails_under_another_secret():
    received = parse_event(sign(validate_event(EDIT), SECRET).model_dump_json(exclude_none=True))
    verify(received, SECRET)
    for secret in (SecretStr("another secret altogether"), None):
        with pytest.raises(InvalidEvent, match="PRESSBOX_EDIT_SECRET"):
            verify(received, secret)


@pytest.mark.parametrize(
    "change",
    [
        {"match_id": "m2"},
        {"id": "e2"},
        {"editor": "Ben"},
        {"action": GOAL | {"kind": "own_goal"}},
        {"action": {"do": "withdraw"}},
        {"grounds": {"known": ["g1"]}},
        {"signature": ""},
        {"signature": "é"},
    ],
)
def test_any_change_voids_the_signature(change):
    signed = sign(validate_event(EDIT), SECRET).model_dump(mode="json")
    with pytest.raises(InvalidEvent, match="not signed"):
        verify(validate_event(signed | change), SECRET)


def test_a_feeds_events_need_no_signature():
    assert [verify(event, None) for event in b.events(b.details(), b.SETTLED)] == [None, None]
