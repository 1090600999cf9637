"""Every write to a game honours `Idempotency-Key` and `If-Match`."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from api.routes import all_operations
from service.store.keyed_writes import MOST_GUESSES
from tests.support.applications import acting_as, sql, tables_holding
from tests.support.service import ok, problem

GAME = "/v1/games/{game}"
WRITES = {
    one.handler.__name__: one
    for one in all_operations()
    if one.method != "GET" and one.path.startswith((GAME, "/v1/invites")) and one.handler.__name__ != "preview_command"
}
BODIES = {
    "play": {"type": "note", "text": "Hello"},
    "add_member": {"id": "cai"},
    "change_member": {"role": "spectator", "name": "Benedict"},
    "change_game": {"name": "Another"},
    "create_invite": {"name": "Cai"},
    "put_data": {"value": 2},
}
TABLES = ("acts", "people", "tickets", "invites", "shares", "data_entries", "keyed_writes")
# These answer a retry with a further token, or with the game's latest head.
ANSWER_AFRESH = {"add_member", "fork_game", "change_game"}


def stored(game):
    rows = [f"SELECT t::text FROM {table} t WHERE game = $1" for table in TABLES]
    return set(sql(game.service, " UNION ALL ".join([*rows, "SELECT t::text FROM games t WHERE id = $1"]), game.id))


def keyed(key):
    return {"Idempotency-Key": key}


def me(game, token):
    return game.service.request("GET", "/v1/me", token)


@pytest.mark.parametrize("name", WRITES)
def test_a_stale_write_changes_nothing_and_a_retry_gives_the_first_answer(game, second_node, name):
    operation, invite = WRITES[name], ok(game.request("POST", "/invites"))
    entry = ok(game.request("PUT", "/data/map", json={"value": 1}))
    share = ok(game.request("POST", "/shares"))["id"]
    path = operation.path.format(game=game.id, member="ben", invite=invite["id"], share=share, key="map")
    body = {"code": invite["code"]} if name == "redeem_invite" else BODIES.get(name)
    current = entry["etag"] if "{key}" in operation.path else '"3"'

    def send(node, tags):
        headers = acting_as("gm") | keyed("k") | {"If-Match": tags}
        return node.request(operation.method, path, node.key, headers, json=body)

    before = stored(game)
    assert problem(send(game.service, '"2", "4"'), 412).startswith("stale_")
    assert stored(game) == before

    first = send(game.service, f'"1", W/{current}')
    if name != "erase_game":
        game.play("note", text="Meanwhile")
    after = stored(game)
    again = send(second_node, current)

    assert (first.status_code, again.status_code, stored(game)) == (operation.status, operation.status, after)
    answers = [ok(answer)["id"] if name in ANSWER_AFRESH else ok(answer) for answer in (first, again)]
    assert answers[0] == answers[1]


def test_a_key_is_for_one_request_and_two_at_once_make_one_thing(game, second_node):
    with ThreadPoolExecutor() as pool:
        nodes = [game, game.on(second_node)] * 3
        answers = list(pool.map(lambda table: ok(table.request("POST", "/invites", headers=keyed("k"))), nodes))

    assert answers == [answers[0]] * 6
    for path, body in (("/invites", {"name": "Cai"}), ("/shares", None), ("/members/ben/token", None)):
        assert problem(game.request("POST", path, headers=keyed("k"), json=body), 422) == "idempotency_key_reused"
    assert (len(game.get("/invites")["invites"]), game.get("/shares")["shares"], game.state()["at"]) == (1, [], 3)


def test_a_retried_redemption_lets_in_its_sender_and_nobody_else(game):
    code, key = ok(game.request("POST", "/invites", json={"member": "cai"}))["code"], uuid4().hex

    def redeem(headers):
        return game.service.request("POST", "/v1/invites/redeem", headers=headers, json={"code": code})

    joined = ok(redeem(keyed(key)))

    assert [problem(redeem(headers), 404) for headers in ({}, keyed("other"))] == ["unknown_invite"] * 2
    assert (ok(redeem(keyed(key))), ok(me(game, joined["token"]))["member"]) == (joined, "cai")
    assert [tables_holding(game.service, secret) for secret in (key, code, joined["token"])] == [set()] * 3
    ok(game.request("POST", "/members/cai/token"))
    assert problem(redeem(keyed(key)), 404) == "unknown_invite"


def test_a_retried_replacement_lets_in_its_sender_and_nobody_else(game):
    game.tokens["twin"], game.tokens["cai"] = (
        ok(game.request("POST", "/members", headers=keyed("seat"), json={"id": "cai"}))["token"] for _ in range(2)
    )

    def replace(by, headers):
        return game.request("POST", "/members/cai/token", by, headers=headers)

    issued = ok(replace("cai", keyed("k")))

    for by, headers in (("cai", {}), ("cai", keyed("other")), ("twin", keyed("k"))):
        assert problem(replace(by, headers), 401) == "revoked"
    assert problem(replace("ana", keyed("k")), 403) == "gm_only"
    assert (ok(replace("cai", keyed("k"))), ok(me(game, issued["token"]))["member"]) == (issued, "cai")
    assert problem(me(game, game.tokens["cai"]), 401) == "revoked"
    ok(replace("gm", {}))
    assert problem(replace("cai", keyed("k")), 401) == "revoked"


def test_a_replaced_token_cannot_go_on_guessing_the_key(game):
    ok(game.request("POST", "/members/ana/token", "ana", headers=keyed(str(MOST_GUESSES))))

    guesses = [
        game.request("POST", "/members/ana/token", "ana", headers=keyed(str(n))) for n in range(MOST_GUESSES + 1)
    ]

    assert {guess.status_code for guess in guesses} == {401}


@pytest.mark.parametrize(("method", "body", "status"), [("PATCH", {"role": "player"}, 403), ("DELETE", None, 401)])
def test_a_gm_who_steps_down_can_retry_that_but_not_fetch_anothers_token_again(game, method, body, status):
    game.seat("gus", "gm")
    ok(game.request("POST", "/members/ana/token", "gus", headers=keyed("ana")))

    first, again = (game.request(method, "/members/gus", "gus", headers=keyed("k"), json=body) for _ in range(2))

    assert ok(first) == ok(again)
    assert game.request("POST", "/members/ana/token", "gus", headers=keyed("ana")).status_code == status


def test_a_key_is_forgotten_after_a_day(game):
    first = ok(game.request("POST", "/shares", headers=keyed("k")))
    sql(game.service, "UPDATE keyed_writes SET created = created - interval '1 day' WHERE game = $1", game.id)

    assert ok(game.request("POST", "/shares", headers=keyed("k")))["id"] != first["id"]
