import json
from uuid import uuid4

import pytest

from tests.support.applications import tables_holding
from tests.support.service import ok, problem


@pytest.mark.parametrize("has_left", [False, True])
def test_an_erased_member_is_in_no_table_and_the_log_is_as_it_was(game, has_left):
    marker = uuid4().hex
    game.seat("cai", name=f"Cai {marker}", external_id=f"chat:{marker}")
    game.play("note", "cai", text="I was here")
    ok(game.request("POST", "/invites", json={"member": "cai", "name": marker}))
    if has_left:
        ok(game.request("DELETE", "/members/cai", "cai"))
        assert game.get("/members")["former"] == [{"id": "cai", "name": f"Cai {marker}"}]
    log = game.acts()
    assert tables_holding(game.service, marker) == {"people", "invites"}

    for _ in range(2):
        ok(game.request("POST", "/members/cai/erase"))

    assert tables_holding(game.service, marker) == set()
    assert json.dumps(game.acts()) == json.dumps(log).replace(f"Cai {marker}", "cai")


def test_someone_who_was_only_invited_can_be_erased(game):
    marker = uuid4().hex
    ok(game.request("POST", "/invites", json={"member": "cai", "name": marker}))

    ok(game.request("POST", "/members/cai/erase"))

    assert tables_holding(game.service, marker) == set()
    assert problem(game.request("POST", "/members/cai/erase"), 404) == "unknown_member"


def test_members_erase_themselves_and_keep_their_seat(game):
    ok(game.request("POST", "/members/ana/erase", "ana"))

    assert game.get("/members/ana", "ana") == {"id": "ana", "name": None, "role": "player", "external_id": None}


def test_a_change_leaves_the_other_fields_alone(game):
    ok(game.request("PATCH", "/members/ana", json={"external_id": "chat:7"}))

    changed = ok(game.request("PATCH", "/members/ana", "ana", json={"name": "Anna"}))

    assert changed == {"id": "ana", "name": "Anna", "role": "player", "external_id": "chat:7"}


def test_an_erased_game_is_in_no_table_and_on_no_node(game, second_node):
    game.hero()
    game.play("chronicle.roll", character="mira", stat="wits", accept=True)
    game.get("/analytics/dice")
    ok(game.request("POST", "/tickets"))
    code = ok(game.request("POST", "/invites"))["code"]
    service, path = game.service, f"/v1/games/{game.id}"
    assert tables_holding(service, game.id) > {"games", "acts", "seeds", "people", "tokens", "tickets", "invites"}

    with game.stream("ana") as here, game.on(second_node).stream("ana") as there:
        assert next(here) == next(there)
        ok(service.request("DELETE", path, service.key))
        assert list(here) == list(there) == []

    assert tables_holding(service, game.id) == set()
    for node in (service, second_node):
        assert problem(node.request("GET", path, service.key), 404) == "unknown_game"
        assert game.on(node).attempt("note", text="Anyone?").status_code in (401, 404)
        assert problem(node.request("POST", "/v1/invites/redeem", json={"code": code}), 404) == "unknown_invite"
