"""Renaming a game, and finding those that have changed."""

from datetime import UTC, datetime

from tests.support.applications import new_key
from tests.support.service import ok, problem


def test_a_new_name_shows_on_every_node_and_in_copies(game, second_node):
    there = game.on(second_node)
    there.get()

    renamed = ok(game.request("PATCH", json={"name": "Thornwharf"}))

    assert there.lines("/export")[0]["name"] == "Thornwharf"
    assert (there.get(), renamed["name"], renamed["head"]) == (renamed, "Thornwharf", 3)
    ok(game.request("PATCH", json={"name": "Low tide"}))
    fork = ok(there.request("POST", "/forks"))
    assert ok(game.service.request("GET", f"/v1/games/{fork['id']}", fork["token"]))["name"] == "Low tide"


def test_only_the_key_moves_a_game_to_another_channel(service):
    key = new_key(service)
    game = service.new_game(key=key, external_id="channel:1")
    game.tokens["key"] = key

    def found(channel):
        return [one["name"] for one in ok(service.request("GET", f"/v1/games?external_id={channel}", key))["games"]]

    assert problem(game.request("PATCH", json={"name": "Mine", "external_id": "channel:2"}), 403) == "key_only"
    ok(game.request("PATCH", by="key", json={"external_id": "channel:2"}))
    assert (found("channel:1"), found("channel:2")) == ([], ["A test"])
    assert ok(game.request("PATCH", json={"name": "Ours"}))["external_id"] == "channel:2"
    assert ok(game.request("PATCH", by="key", json={"external_id": None}))["external_id"] is None


def test_games_that_were_created_played_or_renamed_since_a_time_are_listed(service):
    key = new_key(service)
    quiet, played, renamed = (service.new_game(key=key, players=()) for _ in range(3))

    def changed(since):
        return service.request("GET", "/v1/games", key, params={"changed_since": since})

    assert ok(changed("9999-01-01"))["games"] == []
    since = datetime.now(UTC).isoformat()
    played.play("note", text='"time":"2000-01-01"', visibility="blind")
    ok(renamed.request("PATCH", json={"name": "Another"}))
    created = service.new_game(key=key, players=())

    assert [one["id"] for one in ok(changed(since))["games"]] == [played.id, renamed.id, created.id]
    assert ok(changed("2000-01-01"))["games"][0]["id"] == quiet.id
    assert problem(changed("yesterday"), 422) == "invalid_field"
