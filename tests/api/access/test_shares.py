"""Share links. The table in test_callers.py has what one may ask of each route."""

import pytest

from service.games.shares import MAX_SHARES
from tests.support.applications import following, tables_holding
from tests.support.service import ok, problem


@pytest.fixture
def share(game):
    made = ok(game.request("POST", "/shares"))
    game.tokens["share"] = made["token"]
    return made


def test_it_shows_what_a_spectator_sees_and_takes_no_seat(game, share):
    game.seat("sam", "spectator")
    game.hero()
    game.play("chronicle.roll", "ana", character="mira", stat="wits", visibility="private")
    game.play("note", text="The butler did it", visibility="blind")
    ok(game.request("PUT", "/data/trap", json={"value": 1, "visibility": "gm"}))

    for path in ("", "/state", "/content", "/acts", "/replay", "/members", "/data", "/analytics/dice"):
        by_url = game.service.http.get(f"/v1/games/{game.id}{path}", params={"ticket": share["token"]})
        assert by_url.text == game.request("GET", path, "share").text == game.request("GET", path, "sam").text, path
    assert game.lines("/export", "share")[1:] == game.lines("/export", "sam")[1:]
    me = ok(game.service.request("GET", "/v1/me", share["token"]))
    assert (me["via"], me["game"], me["role"], me["member"]) == ("share", game.id, "spectator", None)
    assert tables_holding(game.service, share["token"]) == set()


def test_it_outlasts_its_makers_token_and_ends_with_its_streams_when_revoked(game, share, second_node):
    other = ok(game.request("POST", "/shares"))
    game.tokens["gm"] = ok(game.request("POST", "/members/gm/token"))["token"]
    path, token = f"/v1/games/{game.id}/stream", share["token"]

    with following(game.service, path, ticket=token) as here, following(second_node, path, token) as there:
        assert next(here) == next(there)
        ok(game.request("DELETE", f"/shares/{share['id']}"))
        assert list(here) == list(there) == []

    assert problem(game.on(second_node).request("GET", "/state", "share"), 401) == "bad_credential"
    assert problem(game.request("GET", f"/shares/{share['id']}"), 404) == "unknown_share"
    assert game.get("/shares") == {"shares": [game.get(f"/shares/{other['id']}")]}


def test_a_game_has_only_so_many(game):
    *made, refused = [game.request("POST", "/shares") for _ in range(MAX_SHARES + 1)]

    assert (all(one.is_success for one in made), problem(refused, 409)) == (True, "too_many_shares")


def test_a_key_that_names_no_member_is_told_to_name_one(game):
    game.tokens["key"] = game.service.key

    made, listed = (game.request(method, "/shares", "key") for method in ("POST", "GET"))

    assert (problem(made, 403), problem(listed, 403)) == ("no_member", "gm_only")
    assert listed.json()["title"] == "GM only"
    assert "Chronicler-Member" in listed.json()["detail"]
    assert game.request("GET", "/shares", "ana").json()["detail"] == "Only the GM may see share links."
