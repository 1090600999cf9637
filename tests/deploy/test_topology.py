"""The compose file's topology as plain processes: two nodes, one with two workers, behind the real Caddyfile."""

import asyncio
import json
import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from service.runtime.settings import ServiceSettings
from service.store.credentials import DEFAULT_APPLICATION, add_key, revoke_key
from service.store.database import Database
from service.store.schema import migrate, migrations
from tests.deploy.proxy import Proxy
from tests.faults.deployment import workers_of
from tests.support.metrics import metric
from tests.support.servers import HOST, wait_until
from tests.support.service import Service, ok, problem


@pytest.fixture(scope="module")
def nodes(postgres, redis):
    """They start together, on an empty database, and with no key."""
    url = postgres.create_database()
    nodes = [Service(url, "--workers", workers, redis_url=redis.url, api_key=None) for workers in (2, 1)]
    with ExitStack() as stack:
        for node in nodes:
            # A new connection for each request, so that they spread over the workers.
            node.http.headers["Connection"] = "close"
            stack.push(node)
            node.start(wait=False)
        for node in nodes:
            node.wait()
        yield nodes


def keys_printed_by(nodes):
    return [line.split()[-1] for node in nodes for line in node.output.splitlines() if line.startswith("API key:")]


@pytest.fixture(scope="module")
def proxy(nodes, tmp_path_factory):
    with Proxy(nodes, tmp_path_factory.mktemp("caddy")) as proxy:
        proxy.key = keys_printed_by(nodes)[0]
        yield proxy


@pytest.fixture
def on_each_worker(nodes):
    """Calls a function with each node once for each of its workers, while the other is paused and cannot accept."""

    def call(work):
        results = [work(nodes[1])]
        for other in workers_of(nodes[0]):
            os.kill(other, signal.SIGSTOP)
            try:
                results.append(work(nodes[0]))
            finally:
                os.kill(other, signal.SIGCONT)
        assert len(results) == 3
        return results

    return call


@pytest.fixture
async def database(nodes):
    async with Database.opened(ServiceSettings(database_url=nodes[0].database_url)) as database:
        yield database


def test_of_nodes_that_start_together_one_makes_the_first_key(nodes):
    assert len(keys_printed_by(nodes)) == 1


async def test_of_migrations_that_run_together_one_does_the_work(postgres):
    async with Database.opened(ServiceSettings(database_url=postgres.create_database())) as database:
        applied = await asyncio.gather(*(migrate(database) for _ in range(5)))

    assert sorted(applied) == [[], [], [], [], list(migrations())]


def test_a_write_on_any_worker_is_read_at_once_on_every_other(proxy, on_each_worker):
    game = proxy.new_game()
    game.hero()
    damage = {"character": "mira", "amount": 1}

    def write_then_read(node):
        before = game.on(node).state()
        return before["at"], before["sheets"]["mira"]["hp"], game.on(node).play("chronicle.take_damage", **damage)

    seen = on_each_worker(write_then_read) + on_each_worker(write_then_read)

    at, hp, _ = seen[0]
    assert [(at, hp, act["number"]) for at, hp, act in seen] == [(at + n, hp - n, at + n + 1) for n in range(6)]
    game.play("undo", acts=[at + 1])
    assert on_each_worker(lambda node: game.on(node).state()) == [game.state()] * 3


def test_streams_on_every_worker_and_through_the_proxy_carry_all_acts_in_order(proxy, on_each_worker):
    game = proxy.new_game()
    with ExitStack() as stack, ThreadPoolExecutor(8) as pool:
        streams = on_each_worker(lambda node: stack.enter_context(game.on(node).stream("ana")))
        streams.append(stack.enter_context(game.stream("ana")))
        (head,) = {next(stream)["data"]["at"] for stream in streams}

        def say(index):
            return game.play("note", text=f"Note {index // 2}", headers={"Idempotency-Key": str(index // 2)})

        answered = sorted({(act["number"], act["hash"]) for act in pool.map(say, range(40))})

        assert [number for number, _ in answered] == list(range(head + 1, head + 21))
        for stream in streams:
            assert [(act["number"], act["hash"]) for act in (next(stream)["data"] for _ in answered)] == answered


def test_a_replaced_token_ends_on_every_worker(proxy, on_each_worker):
    game = proxy.new_game()
    with ExitStack() as stack:
        streams = on_each_worker(lambda node: stack.enter_context(game.on(node).stream("ana")))

        ok(game.request("POST", "/members/ana/token"))

        answers = on_each_worker(lambda node: game.on(node).attempt("note", "ana", text="Still here?"))
        answers += on_each_worker(lambda node: game.on(node).request("GET", "/state", "ana"))
        assert {problem(answer, 401) for answer in answers} == {"revoked"}
        assert [message for stream in streams for message in stream if message["event"] == "act"] == []


def test_metrics_add_up_the_workers_and_stay_behind_the_proxy(proxy, nodes, on_each_worker):
    game = proxy.new_game()
    before = metric(nodes[0], "act_seconds_count")

    on_each_worker(lambda node: game.on(node).play("note", text="Counted"))

    assert on_each_worker(lambda node: metric(node, "act_seconds_count"))[1:] == [before + 2] * 2
    for path in "/metrics", "/metrics/", "//metrics", "/%6detrics":
        assert proxy.http.get(proxy.url + path).status_code == 404, path


def test_a_killed_worker_is_replaced_and_its_streams_leave_the_count(proxy, nodes, on_each_worker):
    game, node = proxy.new_game(), nodes[0]
    with ExitStack() as stack:
        on_each_worker(lambda node: stack.enter_context(game.on(node).stream()))
        wait_until(lambda: metric(node, "open_streams") == 2, "a stream on each worker")
        victim, _ = workers_of(node)

        os.kill(victim, signal.SIGKILL)

        wait_until(lambda: len(set(workers_of(node)) - {victim}) == 2, "a new worker")
        assert metric(node, "open_streams") == 1
    _, _, log = node.output.partition("\n\n")
    assert {json.loads(line)["level"] for line in log.splitlines()} <= {"info", "warning"}


async def test_a_revoked_key_ends_on_every_worker(proxy, database, on_each_worker):
    game = proxy.new_game()
    game.tokens["bot"] = "chk_for_a_bot"
    await add_key(database, DEFAULT_APPLICATION, game.tokens["bot"], "bot")
    with ExitStack() as stack:
        streams = on_each_worker(lambda node: stack.enter_context(game.on(node).stream("bot")))

        await revoke_key(database, game.tokens["bot"])

        assert on_each_worker(lambda node: game.on(node).request("GET", "/state", "bot").status_code) == [401] * 3
        assert [[message["event"] for message in stream] for stream in streams] == [["state"]] * 3


def test_an_offer_of_http2_keeps_its_body_through_the_proxy(proxy):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAMAAABk"}

    invite = ok(proxy.new_game().request("POST", "/invites", headers=offer, json={"role": "spectator"}))

    assert invite["role"] == "spectator"


def is_free(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) != 0


def test_the_proxy_plays_on_with_one_node_and_says_503_with_none(proxy, nodes):
    """It comes last, since it leaves the nodes dead."""
    game = proxy.new_game()

    nodes[0].kill()
    wait_until(lambda: is_free(nodes[0].port), "the workers to follow their parent")
    for index in range(4):
        options = {"text": "One node is enough", "headers": {"Idempotency-Key": str(index)}}
        wait_until(lambda options=options: game.attempt("note", **options).is_success, "the other node")
    assert game.state()["at"] == 3 + 4

    nodes[1].kill()
    answer = game.attempt("note", text="Anyone?")
    assert (problem(answer, 503), answer.headers["retry-after"]) == ("unavailable", "1")
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    preflight = proxy.http.options("/v1/games", headers={"Origin": proxy.url, **asking})
    allowed = [preflight.headers[f"access-control-allow-{what}"] for what in ("origin", "methods", "headers")]
    assert (preflight.status_code, allowed) == (204, ["*", "POST", "authorization"])
    assert answer.headers["access-control-allow-origin"] == "*"
