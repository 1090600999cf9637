"""Webhooks, delivered to receivers of the test's own on loopback."""

import io
import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from standardwebhooks import Webhook

from service.runtime.settings import ServiceSettings
from service.store.database import Database
from service.upkeep.backups.format import BackupReader
from service.upkeep.backups.restoring import restore
from service.upkeep.backups.saving import back_up
from service.webhooks.subscriptions import MAX_WEBHOOKS
from tests.faults.receiver import LOOPBACK, Receiver, every_act_arrived_in_order
from tests.support.applications import new_application, new_key, revoke, sql, tables_holding
from tests.support.servers import PgBouncer, wait_until
from tests.support.service import Service, ok, problem


@pytest.fixture(scope="module")
def node(postgres):
    with Service(postgres.create_database(), webhook_allow=LOOPBACK) as node:
        yield node


@pytest.fixture
def key(node):
    key = new_key(node)
    yield key
    revoke(node, key)


@pytest.fixture
def game(node, key):
    return node.new_game(key=key, external_id="channel:1")


@pytest.fixture
def receivers(node, key):
    with ExitStack() as stack:
        yield lambda key=key, **fields: stack.enter_context(Receiver()).subscribe(node, key, **fields)


def status_of(node, key, receiver):
    return ok(node.request("GET", f"/v1/webhooks/{receiver.id}", key))


def wait_for_status(node, key, receiver, **wanted):
    wait_until(lambda: wanted.items() <= status_of(node, key, receiver).items(), wanted)


def note(game):
    return game.play("note", text="Hello")["number"]


def test_each_act_arrives_signed_and_as_a_spectators_stream_has_it(node, key, game, receivers):
    receiver = receivers()
    game.hero()
    game.play("note", headers={"Idempotency-Key": "mine"}, text="The butler did it", visibility="blind")
    game.play("chronicle.add_enemy", id="ogre", name="Ogre", hp=24, armour=1, damage=9)
    game.play("undo", acts=[game.play("chronicle.take_damage", character="mira", amount=3)["number"]])
    receiver.wait_for(game, 8)

    with game.stream(after=3, **{"as": "spectator"}) as stream:
        acts = [next(stream)["data"] for _ in range(5)]
    assert [Webhook(receiver.secret).verify(one.body, one.headers) for one in receiver.attempts] == [
        {
            "type": "act.played",
            "timestamp": act["time"],
            "data": {"game": game.id, "external_id": "channel:1", "act": act},
        }
        for act in acts
    ]
    wait_for_status(node, key, receiver, behind=0)
    listed = {"id": receiver.id, "url": receiver.url, "game": None, "behind": 0, "last_error": None, "disabled": False}
    assert ok(node.request("GET", "/v1/webhooks", key)) == {"webhooks": [listed]}


def test_a_new_game_is_sent_whole_and_a_fork_from_its_own_first_act(node, key, game, receivers):
    of_all, of_one = receivers(), receivers(game=game.id)
    note(node.new_game())
    newer, made = node.new_game(key=key), ok(game.request("POST", "/forks"))
    fork = type(game)(node, made["id"], {"gm": made["token"]})

    of_one.wait_for(game, note(game))
    for one, after in ((game, 3), (newer, 0), (fork, 3)):
        every_act_arrived_in_order(of_all, one, after)
    assert (len(of_all.attempts), len(of_one.attempts)) == (5, 1)


def test_a_failed_delivery_holds_up_its_game_and_is_built_afresh_under_the_same_id(node, key, game, receivers):
    receiver = receivers()
    receiver.status = 302
    numbers = [note(game) for _ in range(70)]
    wait_for_status(node, key, receiver, behind=70, last_error="The receiver answered 302.")
    ok(node.request("PATCH", f"/v1/games/{game.id}", key, json={"external_id": "channel:2"}))
    wait_until(lambda: b"channel:2" in receiver.attempts[-1].body, "a retry with the new external id")
    receiver.status = 200

    wait_for_status(node, key, receiver, behind=0, last_error=None)
    assert receiver.numbers(game) == numbers
    assert {one.headers["webhook-id"] for one in receiver.attempts if one.status == 302} == {
        receiver.accepted(game)[0][0]
    }


def test_a_receiver_that_hangs_delays_neither_play_nor_others(game, receivers):
    slow, quick = receivers(), receivers()
    slow.answering.clear()

    quick.wait_for(game, max(note(game) for _ in range(3)))
    slow.wait_for(game, 4)

    assert slow.numbers(game) == [4]
    slow.answering.set()
    every_act_arrived_in_order(slow, game, after=3)


def test_a_410_three_days_of_failure_or_the_end_of_its_key_disables_it(node, receivers):
    application = new_application()
    key, old_key = new_key(node, application), new_key(node, application)
    game = node.new_game(key=key)
    gone, failing, orphan, deleted, sound = (receivers(one) for one in (key, key, old_key, key, key))
    gone.status, failing.status = 410, 500
    first = note(game)
    orphan.wait_for(game, first), deleted.wait_for(game, first)
    wait_for_status(node, key, failing, disabled=False, last_error="The receiver answered 500.")
    sql(node, "UPDATE webhooks SET failing_since = failing_since - interval '3 days' WHERE id = $1", failing.id)
    for receiver in (gone, failing):
        wait_for_status(node, key, receiver, disabled=True, behind=1)
    ended = [gone, failing, orphan, deleted]
    revoke(node, old_key)
    ok(node.request("DELETE", f"/v1/webhooks/{deleted.id}", key))

    note(game)
    wait_for_status(node, key, sound, behind=0)

    assert {json.loads(one.body)["data"]["act"]["number"] for each in ended for one in each.attempts} == {first}
    assert status_of(node, key, orphan)["disabled"]
    assert status_of(node, key, gone)["last_error"] == "The receiver answered 410."
    assert problem(node.request("GET", f"/v1/webhooks/{deleted.id}", key), 404) == "unknown_webhook"


def test_an_application_has_only_so_many_and_only_its_own(node, key, game, receivers):
    receiver = receivers()

    def create(key=key, headers=None, **fields):
        return node.request("POST", "/v1/webhooks", key, headers, json={"url": receiver.url, **fields})

    assert ok(create(headers={"Idempotency-Key": "k"})) == ok(create(headers={"Idempotency-Key": "k"}))
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: create(), range(MAX_WEBHOOKS)))

    assert [problem(one, 409) for one in answers if one.is_error] == ["too_many_webhooks"] * 2
    assert problem(create(node.key, game=game.id), 404) == "unknown_game"
    for method in ("GET", "DELETE"):
        assert problem(node.request(method, f"/v1/webhooks/{receiver.id}", node.key), 404) == "unknown_webhook"


def test_loopback_is_refused_unless_it_is_allowed(service):
    with Receiver() as receiver:
        answer = service.request("POST", "/v1/webhooks", service.key, json={"url": receiver.url})

    assert (problem(answer, 422), answer.json()["field"]) == ("invalid_field", "url")


def test_webhooks_go_with_their_game(node, key, game, receivers):
    of_all, of_one = receivers(), receivers(game=game.id)
    of_all.status = of_one.status = 500
    note(game)
    wait_for_status(node, key, of_all, last_error="The receiver answered 500.")

    ok(node.request("DELETE", f"/v1/games/{game.id}", key))

    assert tables_holding(node, game.id) == set()
    wait_for_status(node, key, of_all, behind=0, last_error=None)


def test_one_node_delivers_and_another_behind_a_pooler_takes_over(postgres, node, game, receivers):
    receiver = receivers()
    receiver.wait_for(game, note(game))
    with ExitStack() as stack:
        url = node.database_url
        if PgBouncer.program():
            url = stack.enter_context(PgBouncer(postgres.port)).to(url)
        there = game.on(stack.enter_context(Service(url, webhook_allow=LOOPBACK)))
        receiver.wait_for(game, max(note(one) for one in (game, there) * 3))
        assert receiver.numbers(game) == list(range(4, 11))

        node.stop(signal.SIGKILL)
        note(there)
        # As if its seconds had passed.
        sql(node, "UPDATE webhooks SET lease_ends = now()")
        every_act_arrived_in_order(receiver, there, after=3)
        node.start()
        delivered = len(receiver.attempts)
    receiver.wait_for(game, note(game))

    assert len(receiver.attempts) == delivered + 1


async def test_after_a_restore_a_number_that_is_used_again_is_sent_under_another_id(node, key, game, receivers):
    receiver, file = receivers(), io.BytesIO()
    note(game)
    wait_for_status(node, key, receiver, behind=0)
    async with Database.opened(ServiceSettings(database_url=node.database_url)) as database:
        await back_up(database, file)
        receiver.wait_for(game, max(note(game) for _ in range(3)))
        await restore(database, BackupReader(io.BytesIO(file.getvalue())), replace=True, reveal_seeds=False)

    assert note(game) == 6
    wait_until(lambda: len(receiver.attempts) == 6, "the restored log's acts")

    assert receiver.numbers(game) == [4, 5, 6, 7, 5, 6]
    assert len({id_ for id_, _ in receiver.accepted(game)}) == 6
