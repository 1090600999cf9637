"""What clients store beside a game."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from random import Random
from uuid import uuid4

import pytest

from service.data.entries import MAX_OF_GAME, MAX_OF_PLAYER, MAX_VALUE
from service.store.data import MOST_DELETIONS
from tests.support.applications import following, sql, tables_holding
from tests.support.service import Game, ok, problem

END = "zz-end"


def put(game, key, value=1, by="gm", headers=None, **fields):
    return game.request("PUT", f"/data/{key}", by, headers=headers, json={"value": value, **fields})


def held(game, by="gm", **params):
    return {entry["key"]: entry["value"] for entry in game.get("/data", by, limit=1000, **params)["entries"]}


class Client:
    """Keeps a copy of a game's data from its stream."""

    def __init__(self, game, by):
        self.game, self.by, self.entries, self.last_id, self.seen = game, by, {}, None, []

    def catch_up(self):
        mark, headers = uuid4().hex, {"Last-Event-ID": self.last_id} if self.last_id else {}
        ok(put(self.game, END, mark))
        path, self.seen = f"/v1/games/{self.game.id}/stream", []
        with following(self.game.service, path, self.game.tokens[self.by], headers, data="true") as stream:
            while self.entries.get(END) != mark:
                self.take(next(stream))

    def take(self, message):
        self.last_id, data = message["id"], message["data"]
        self.seen.append(data["key"] if message["event"] == "data" else message["event"])
        if message["event"] == "data_reset":
            self.entries.clear()
        elif message["event"] == "data" and data.get("deleted"):
            self.entries.pop(data["key"], None)
        elif message["event"] == "data":
            self.entries[data["key"]] = data["value"]


@pytest.mark.parametrize("value", [None, False, 0, 1.5, 10**18, "Šakal\n", [], {"z": 1, "a": [{}]}])
def test_any_json_comes_back_as_it_was_and_plays_no_act(game, value):
    stored = put(game, "Map:1.x_-", value)
    read = game.request("GET", "/data/Map:1.x_-", "ana")

    entry = {"key": "Map:1.x_-", "value": value, "visibility": "public", "etag": stored.headers["etag"]}
    assert (stored.status_code, stored.json(), read.json(), read.headers["etag"]) == (200, entry, entry, entry["etag"])
    assert json.dumps(read.json()["value"]) == json.dumps(value)
    assert game.state()["at"] == 3


def test_a_player_writes_under_their_id_and_only_the_gm_and_the_key_read_gm_entries(game):
    game.seat("sam", "spectator")
    game.tokens["key"] = game.service.key
    game.tokens["keys ticket"] = ok(game.request("POST", "/tickets", "key"))["ticket"]
    ok(put(game, "ana.token", by="ana")), ok(put(game, "ana.doom", visibility="gm"))
    ok(put(game, "trap", by="key", visibility="gm"))

    for key in ("ben.token", "ana", "anabel.token", "trap"):
        assert problem(put(game, key, by="ana"), 403) == "not_your_data"
        assert problem(game.request("DELETE", f"/data/{key}", "ana"), 403) == "not_your_data"
    assert problem(put(game, "sam.token", by="sam"), 403) == "spectator"
    for method in ("GET", "DELETE"):
        hidden, absent = (game.request(method, f"/data/{key}", "ana") for key in ("ana.doom", "ana.none"))
        assert (hidden.status_code, hidden.json()) == (404, absent.json())
    assert list(held(game)) == list(held(game, "key")) == ["ana.doom", "ana.token", "trap"]
    assert held(game, "ana") == held(game, "keys ticket") == held(game, **{"as": "ana"}) == {"ana.token": 1}


def test_of_writers_who_saw_one_etag_one_wins(game, second_node):
    etag = put(game, "turn", 0).headers["etag"]

    with ThreadPoolExecutor() as pool:
        tables = [game, game.on(second_node)] * 3
        answers = list(pool.map(lambda table: put(table, "turn", headers={"If-Match": f'"x", {etag}'}), tables))

    assert sorted(answer.status_code for answer in answers) == [200] + [412] * 5
    assert problem(game.request("DELETE", "/data/turn", headers={"If-Match": etag}), 412) == "stale_data"
    assert [put(game, key, headers={"If-Match": "*"}).status_code for key in ("turn", "none")] == [200, 412]
    assert [put(game, key, headers={"If-None-Match": "*"}).status_code for key in ("turn", "none")] == [412, 200]


def test_a_late_retry_does_not_overwrite_a_newer_value(game):
    first = ok(put(game, "token", 1, headers={"Idempotency-Key": "k"}))
    newer = put(game, "token", 2)

    assert ok(put(game, "token", 1, headers={"Idempotency-Key": "k"})) == first
    assert game.request("GET", "/data/token", headers={"If-None-Match": newer.headers["etag"]}).status_code == 304


def test_a_listing_pages_by_prefix(game):
    for key in ("a_1", "a_2", "a_3", "aX1", "b"):
        ok(put(game, key))

    first = game.get("/data", prefix="a_", limit=2)
    second = game.get("/data", prefix="a_", limit=2, after=first["next"])

    assert ([one["key"] for one in first["entries"] + second["entries"]], second["next"]) == (
        ["a_1", "a_2", "a_3"],
        None,
    )


def test_keys_values_players_and_games_are_bounded(game):
    largest = "x" * (MAX_VALUE - 2)
    ok(put(game, "k" * 200, largest))
    assert problem(put(game, "k", largest + "x"), 413) == "too_large"
    assert [problem(put(game, key), 422) for key in ("k" * 201, "a b", "é", "a%0A")] == ["invalid_field"] * 4

    *fitting, last = [put(game, f"ana.{n}", largest, "ana") for n in range(MAX_OF_PLAYER // MAX_VALUE)]
    assert (all(one.is_success for one in fitting), problem(last, 409)) == (True, "data_full")
    ok(put(game, "ana.0", largest, "ana")), ok(put(game, "ben.0", largest, "ben"))

    sql(game.service, "UPDATE data_totals SET bytes = $2 WHERE game = $1", game.id, MAX_OF_GAME)
    assert problem(put(game, "more"), 409) == "data_full"
    ok(game.request("DELETE", "/data/ana.0", "ana")), ok(put(game, "ana.more", by="ana"))


def test_a_stream_that_asks_gets_changes_from_any_node_and_no_secrets(game, second_node):
    etag = put(game, "door", "shut").headers["etag"]
    with game.on(second_node).stream("ana", data="true") as stream, game.stream("ana") as plain:
        assert [one["data"] for one in islice(stream, 2)][1] == {"key": "door", "value": "shut", "etag": etag}
        ok(put(game, "trap", visibility="gm")), ok(game.request("DELETE", "/data/trap"))
        ok(put(game, "door", "locked", visibility="gm"))
        hidden = next(stream)
        game.play("note", text="Click")

        assert (hidden["event"], hidden["data"]) == ("data", {"key": "door", "deleted": True})
        assert hidden["id"].endswith("-2"), "The id counts the GM's writes."
        assert next(stream)["event"] == "act"
        assert [one["event"] for one in islice(plain, 2)] == ["state", "act"]


def test_a_client_that_reconnects_ends_up_right_and_is_sent_only_what_changed(game):
    chance, clients = Random(1), [Client(game, "gm"), Client(game, "ana")]
    for _ in range(6):
        for _ in range(10):
            key = chance.choice(["a", "b", "c", "ben.a", "ben.b"])
            if (action := chance.choice(["public", "public", "gm", "delete"])) == "delete":
                game.request("DELETE", f"/data/{key}")
            else:
                ok(put(game, key, chance.random(), visibility=action))
        chance.choice([lambda: game.play("note", text="On"), lambda: game.request("POST", "/members/ben/erase")])()
        for client in clients:
            client.catch_up()
            assert client.entries == held(game, client.by)

    clients[1].catch_up()
    assert clients[1].seen == [END]


def test_a_client_starts_again_when_its_role_changes_or_deletions_are_forgotten(game):
    game.seat("gus", "gm")
    ok(put(game, "trap", visibility="gm"))
    query = """INSERT INTO data_entries SELECT $1, 'ben.' || n, '1', 'e', true, NULL, 0, n + 1, n
               FROM generate_series(1, $2::int) AS n"""
    sql(game.service, query, game.id, MOST_DELETIONS + 1)
    sql(game.service, "UPDATE data_totals SET version = 20000, public_version = 20000 WHERE game = $1", game.id)
    client = Client(game, "gus")
    client.catch_up()
    assert len(client.entries) == MOST_DELETIONS + 3

    ok(game.request("POST", "/members/ben/erase"))
    client.catch_up()
    assert set(client.entries) == {"trap", END}

    ok(game.request("PATCH", "/members/gus", json={"role": "player"}))
    client.catch_up()
    assert set(client.entries) == {END}


def test_it_is_in_forks_and_not_in_exports_and_goes_with_its_member_and_game(game):
    mine, others = uuid4().hex, uuid4().hex
    ok(put(game, "ana.portrait", mine, "ana", {"Idempotency-Key": "k"})), ok(put(game, "ana", others, visibility="gm"))
    made = ok(game.request("POST", "/forks"))
    fork = Game(game.service, made["id"], {"gm": made["token"]})
    assert (held(fork), mine in game.request("GET", "/export").text) == (held(game), False)
    ok(put(fork, "own"))

    for table in (game, fork):
        ok(table.request("POST", "/members/ana/erase"))
    assert (held(game), tables_holding(game.service, mine)) == ({"ana": others}, set())

    for table in (game, fork):
        ok(game.service.request("DELETE", f"/v1/games/{table.id}", game.service.key))
    assert tables_holding(game.service, others) == set()


@pytest.mark.parametrize("by", ["gm", "key"])
def test_a_gm_entry_stays_secret_until_a_write_says_otherwise(game, by):
    game.tokens["key"] = game.service.key
    ok(put(game, "trap", visibility="gm"))

    first = ok(put(game, "trap", 2, by, {"Idempotency-Key": "move"}))
    assert (first["visibility"], held(game, "ana"), held(game)) == ("gm", {}, {"trap": 2})

    ok(put(game, "trap", 3, by, visibility="public"))
    assert ok(put(game, "trap", 2, by, {"Idempotency-Key": "move"})) == first
    assert held(game, "ana") == {"trap": 3}


def test_an_entry_that_is_deleted_or_hidden_from_the_writer_leaves_no_visibility_behind(game):
    ok(put(game, "trap", visibility="gm")), ok(put(game, "ana.doom", visibility="gm"))
    game.request("DELETE", "/data/trap")

    assert ok(put(game, "trap"))["visibility"] == ok(put(game, "ana.doom", by="ana"))["visibility"] == "public"
