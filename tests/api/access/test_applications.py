"""An application's games, keys and stream."""

from contextlib import ExitStack

import pytest

from tests.support.applications import acting_as, following, new_application, new_key, revoke
from tests.support.service import Service, chronicler, ok, problem


@pytest.fixture
def key(service):
    return new_key(service)


@pytest.fixture(scope="module")
def node_without_redis(service):
    with Service(service.database_url) as node:
        yield node


def listed(service, key, **params):
    page = ok(service.request("GET", "/v1/games", key, params=params))
    return [game["id"] for game in page["games"]], page["next"]


def test_pages_give_each_game_once_though_games_come_and_go(service, key):
    ids = [service.new_game(key=key, players=()).id for _ in range(4)]
    first, cursor = listed(service, key, limit=2)

    ok(service.request("DELETE", f"/v1/games/{ids[1]}", key))
    ids.append(service.new_game(key=key, players=()).id)
    second, cursor = listed(service, key, limit=2, after=cursor)
    third, cursor = listed(service, key, limit=1, after=cursor)

    assert (first + second + third, cursor) == (ids, None)
    assert problem(service.request("GET", "/v1/games", key, params={"after": ids[0]}), 422) == "invalid_field"


def test_a_game_is_found_by_its_external_id_within_its_application(service, key):
    service.new_game(key=key, players=(), external_id="channel:1")
    service.new_game(players=(), external_id="channel:2")
    game = service.new_game(key=key, external_id="channel:2")

    page = ok(service.request("GET", "/v1/games", key, params={"external_id": "channel:2"}))

    assert page == {"games": [game.get()], "next": None}


@pytest.mark.parametrize("written", ["cai", "chat:Zoë".encode(), "chat:Zoë".encode("latin-1")])
def test_a_key_plays_as_a_member_by_id_or_external_id(game, second_node, written):
    game.on(second_node).state()
    game.seat("cai", external_id="chat:Zoë")
    note = {"type": "note", "text": "Hello"}

    act = ok(second_node.request("POST", f"/v1/games/{game.id}/acts", game.service.key, acting_as(written), json=note))

    assert (act["member"], act["via"]) == ("cai", "key")


def test_an_external_id_is_freed_when_its_member_leaves(game):
    game.seat("cai", external_id="chat:7")
    ok(game.request("DELETE", "/members/cai"))

    answer = game.service.request("GET", f"/v1/games/{game.id}/state", game.service.key, acting_as("chat:7"))

    assert problem(answer, 403) == "not_a_member"
    game.seat("dee", external_id="chat:7")


def test_no_name_can_stand_for_two_members(game):
    game.seat("cai", external_id="seven")
    head = game.state()["at"]

    for method, path, body in [
        ("POST", "/members", {"id": "dee", "external_id": "seven"}),
        ("POST", "/members", {"id": "dee", "external_id": "gm"}),
        ("POST", "/members", {"id": "seven"}),
        ("POST", "/invites", {"external_id": "gm"}),
        ("PATCH", "/members/ana", {"external_id": "gm", "role": "spectator"}),
    ]:
        assert problem(game.request(method, path, json=body), 409) == "external_id_taken"
    assert game.state()["at"] == head


@pytest.mark.parametrize("listening_on", ["service", "second_node", "node_without_redis"])
def test_one_stream_tells_of_every_game_of_the_application(request, service, key, listening_on):
    old = service.new_game(key=key)

    with following(request.getfixturevalue(listening_on), "/v1/stream", key) as stream:
        assert next(stream) == {"event": "head", "data": {"game": old.id, "head": 3}}
        service.new_game(players=())
        kept = service.new_game(key=key, players=())
        assert next(stream)["data"] == {"game": kept.id, "head": 1}
        kept.play("note", text="Onward")
        ok(service.request("DELETE", f"/v1/games/{old.id}", key))

        assert {message["event"]: message["data"] for message in (next(stream), next(stream))} == {
            "head": {"game": kept.id, "head": 2},
            "erased": {"game": old.id, "head": None},
        }


def test_revoking_a_key_closes_its_streams_on_every_node_and_no_others(service, node_without_redis):
    application = new_application()
    key, other_key = new_key(service, application), new_key(service, application)
    game = service.new_game(key=key, players=())
    path = f"/v1/games/{game.id}"
    ticket = ok(service.request("POST", f"{path}/tickets", key))["ticket"]

    with ExitStack() as stack:
        streams = {
            (node, route, secret): stack.enter_context(following(node, route, secret))
            for node in (service, node_without_redis)
            for route, secret in [
                *(("/v1/stream", secret) for secret in (key, other_key)),
                *((f"{path}/stream", secret) for secret in (key, other_key, ticket, game.tokens["gm"])),
            ]
        }
        assert all(next(stream) for stream in streams.values())

        revoke(service, key)

        assert [list(streams.pop(which)) for which in list(streams) if which[2] in (key, ticket)] == [[]] * 6
        game.play("note", text="Still here")
        assert all(next(stream) for stream in streams.values())


def test_stopping_a_node_ends_the_application_stream(service, node_without_redis, key):
    service.new_game(key=key, players=())
    with following(node_without_redis, "/v1/stream", key) as stream:
        next(stream)

        node_without_redis.process.terminate()

        assert list(stream) == []
    node_without_redis.stop()


def test_an_operator_creates_lists_and_revokes_a_key(service):
    def keys(*arguments, **options):
        return chronicler("keys", *arguments, database_url=service.database_url, **options)

    application = new_application()
    key = keys("create", application, "--label", "the chat bot").stdout.strip()
    assert ok(service.request("GET", "/v1/me", key))["application"] == application

    listing = keys("list").stdout
    (line,) = [line for line in listing.splitlines() if application in line]
    assert line.endswith("the chat bot")
    assert key not in listing

    keys("revoke", line.split()[0])
    assert problem(service.request("GET", "/v1/me", key), 401) == "bad_credential"
