"""A primary and a standby, both real: what is acknowledged survives a failover, and what is lost does no harm."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.faults.relay import Relay
from tests.support.servers import HOST, Postgres
from tests.support.service import API_KEY, Service, problem

ROLL = {"type": "chronicle.roll", "character": "mira", "stat": "will"}
NOTE = {"type": "note", "text": "Once", "headers": {"Idempotency-Key": "once"}}


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def pair(stack):
    primary = stack.enter_context(Postgres(settings={"synchronous_commit": "on"}))
    return primary, stack.enter_context(primary.standby())


def nodes_on(stack, *servers):
    url = f"postgresql://chronicler@{','.join(f'{HOST}:{server.port}' for server in servers)}/chronicler"
    nodes = [stack.push(Service(url)) for _ in range(2)]
    for node in nodes:
        node.start(wait=False)
    for node in nodes:
        node.wait()
    return nodes


def test_an_act_that_the_synchronous_standby_lacks_is_told_to_nobody(stack):
    primary, standby = pair(stack)
    primary.set("synchronous_standby_names", "*")
    primary.wait_for_standby("sync")
    node, other = nodes_on(stack, primary, standby)
    game, idle = node.new_game(), node.new_game()
    head = game.on(other).state()["at"]
    stream = stack.enter_context(game.on(other).stream())
    assert next(stream)["data"]["at"] == head
    pool = stack.enter_context(ThreadPoolExecutor(10))
    creating = {"headers": {"Idempotency-Key": "game"}, "json": {"ruleset": "chronicle", "name": "Once"}}
    standby.stop()

    # Postgres reports success for a commit whose wait is cancelled, and shows its rows.
    first = [pool.submit(game.attempt, **NOTE), pool.submit(other.request, "POST", "/v1/games", API_KEY, **creating)]
    while not all(answer.done() for answer in first):
        primary.sql("SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'")
    assert [problem(answer.result(), 503) for answer in first] == ["unavailable"] * 2
    assert primary.sql("SELECT count(*) FROM acts WHERE idempotency_key = 'once'") == "1"
    primary.kill()
    primary.start()

    again = [
        pool.submit(game.attempt, **NOTE),
        pool.submit(game.on(other).attempt, **NOTE),
        pool.submit(game.on(other).request, "GET", "/state"),
        pool.submit(node.request, "POST", "/v1/games", API_KEY, **creating),
        pool.submit(node.http.get, "/health/ready"),
    ]
    assert [problem(answer.result(), 503) for answer in again] == ["unavailable"] * len(again)
    assert idle.state()["at"] == head

    primary.kill()
    standby.start()
    standby.promote()
    node.wait()
    other.wait()
    act = game.play("note", text="After the failover")
    assert (act["number"], next(stream)["data"]["hash"]) == (head + 1, act["hash"])
    assert game.play(**NOTE)["number"] == head + 2


def test_after_a_silent_primary_and_an_asynchronous_standby_lost_dice_and_tokens_stay_lost(stack, subtests):
    primary, standby = pair(stack)
    relay = stack.enter_context(Relay(primary))
    node, other = nodes_on(stack, relay, standby)
    game, unseen = node.new_game(), node.new_game()
    for one in (game, unseen):
        one.hero()
    head = unseen.on(other).state()["at"]
    primary.wait_for_standby("async")
    standby.promote()
    game.seat("cy")
    lost_token = game.tokens["cy"]
    game.state("cy")
    for one in (game, unseen):
        one.play(**ROLL)
        one.play("rotate_seeds")

    relay.hang()
    stack.callback(relay.resume)
    with ThreadPoolExecutor() as pool:
        list(pool.map(Service.wait, (node, other)))

    with subtests.test("a node that never saw the lost acts rotates the seeds before it rolls"):
        roll = unseen.on(other).play(**ROLL)
        rotation = unseen.get(f"/acts/{head + 1}")
        assert (rotation["command"]["type"], rotation["via"], roll["number"]) == ("rotate_seeds", "server", head + 2)
        assert unseen.play(**ROLL)["number"] == head + 3

    with subtests.test("a lost token is not the next holder's of its seat"):
        game.on(other).seat("cy")
        answer = node.request("POST", f"/v1/games/{game.id}/acts", lost_token, json={"type": "note", "text": "Me"})
        assert answer.status_code == 401
        assert game.state("cy")["at"] == head + 1

    with subtests.test("a node that saw them says so, and rotates too"):
        assert game.play(**ROLL)["number"] == head + 3
        assert '"acts_lost"' in node.output
        assert '"postgres_failed_over"' in other.output
