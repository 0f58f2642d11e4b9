import pytest

from stream.desk import access
from tests.processors.editing.newsroom import PLAY
from tests.stream.desk.running import ANA, REA

READ_ROUTES = ["/api/matches", "/feed.atom"] + [
    f"/api/matches/m1{part}" for part in ("", "/stream", "/lines", "/revisions", "/deliveries", "/export")
]


def sign_in(desk, account):
    return desk.http.post("/api/session", json={"name": account[0], "password": account[1]})


@pytest.mark.parametrize(("auth", "status"), [(None, 401), (("Ana", REA[1]), 401), (("Nobody", ""), 401), (REA, 403)])
def test_editing_needs_an_editors_credential(start_desk, auth, status):
    desk = start_desk(readers=dict([REA]))
    desk.feed(*PLAY)
    assert desk.edit("withdraw", auth=auth).status_code == status
    assert desk.article()["edits"] == []


def test_without_editors_the_desk_is_read_only(start_desk):
    desk = start_desk(editors={})
    desk.feed(*PLAY)
    assert desk.http.get("/api/matches/m1").status_code == 200
    assert "read-only" in desk.edit("withdraw").json()["detail"]


def test_with_readers_every_read_route_needs_an_account(start_desk):
    desk = start_desk(readers=dict([REA]))
    desk.feed(*PLAY)
    assert {desk.http.get(route).status_code for route in READ_ROUTES} == {401}
    assert desk.http.get("/feed.atom", auth=REA).status_code == 200


def test_a_session_lasts_until_signing_out_or_a_change_of_password(start_desk):
    desk, replica = start_desk(private=True), start_desk(private=True)
    changed = start_desk(private=True, editors={"Ana": "another long password"})
    cookie = sign_in(desk, ANA).headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite=strict" in cookie
    assert desk.http.get(f"{replica.url}/api/matches").status_code == 200
    assert desk.http.get(f"{changed.url}/api/matches").status_code == 401
    sign_in(desk, ANA)
    desk.http.delete("/api/session")
    assert desk.http.get("/api/matches").status_code == 401


def test_guessing_a_password_is_cut_short(desk, monkeypatch):
    monkeypatch.setattr(access, "_GUESS_WINDOW_SECONDS", 10**12)
    assert [sign_in(desk, ("Ana", f"guess {n}")).status_code for n in range(11)] == [401] * 10 + [429]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Content-Type": "text/plain"}, 415),
        ({"Host": "elsewhere.example", "Origin": "http://elsewhere.example"}, 421),
    ],
)
def test_another_sites_page_cannot_post_an_edit(desk, headers, status):
    desk.feed(*PLAY)
    sign_in(desk, ANA)
    assert desk.edit("withdraw", auth=None, headers=headers).status_code == status
    assert desk.article()["edits"] == []
    assert desk.edit("withdraw", auth=None, headers={"Origin": desk.url}).status_code == 200


def test_behind_a_proxy_the_public_address_is_this_site(start_desk):
    desk = start_desk(public_url="https://desk.example/sport")
    desk.feed(*PLAY)
    assert desk.edit("withdraw", headers={"Host": "desk.example", "Origin": "https://desk.example"}).status_code == 200
    assert "https://desk.example/sport/feed.atom" in desk.http.get("/feed.atom").text


def test_a_request_past_the_limit_is_refused(desk):
    assert desk.edit("set_headline", was="", text="x" * 300_000).status_code == 413


def test_an_invalid_sign_in_does_not_echo_the_password(desk):
    answer = desk.http.post("/api/session", json={"password": ANA[1]})
    assert answer.status_code == 422 and ANA[1] not in answer.text
