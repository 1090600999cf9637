"""What listeners cost, and how soon they hear."""

import asyncio
import re
from collections import defaultdict
from statistics import median, quantiles
from time import perf_counter

import uvloop

from tests.benchmarks import load
from tests.benchmarks.long_campaigns import one_act
from tests.benchmarks.rig import Result, at_most, memory, milliseconds, paired, ratios, rolls_in

GAMES, ACTS_A_SECOND, SECONDS = 200, 500, 6
IDLE = 5000
ACT = re.compile(rb"id: (\d+)-[^\n]*\nevent: act")
NUMBER = re.compile(rb'"number":(\d+)')


async def listen(game, member, heard):
    """Open a stream, and note when each act arrives on it."""
    opened = asyncio.Event()

    class Listener(asyncio.Protocol):
        def connection_made(self, transport):
            self.transport = transport

        def data_received(self, data):
            now = perf_counter()
            if b"event: state" in data:
                opened.set()
            for number in ACT.findall(data):
                heard[game.id, int(number)].append(now)

    listener = await load.connect(game.service.port, Listener)
    listener.transport.write(load.get(f"/v1/games/{game.id}/stream", game.tokens[member]))
    await asyncio.wait_for(opened.wait(), 30)
    return listener


async def p99_to_listeners(games):
    heard, sent = defaultdict(list), {}
    listeners = [await listen(game, member, heard) for game in games for member in game.tokens]
    connections = [await load.connect(game.service.port) for game in games]
    started = perf_counter() + 0.5

    async def play(index, game, connection):
        requests = rolls_in(game)
        for turn in range(index, ACTS_A_SECOND * SECONDS, len(games)):
            # The schedule is fixed, and a request that a slow answer holds up is timed from when it was due.
            due = started + turn / ACTS_A_SECOND
            late = perf_counter() > due
            await asyncio.sleep(due - perf_counter())
            now = due if late else perf_counter()
            request = load.keyed(next(requests))
            sent[game.id, int(NUMBER.search(await connection.send(request))[1])] = now

    await asyncio.gather(*map(play, range(len(games)), games, connections))
    await asyncio.sleep(0.5)
    for connection in (*listeners, *connections):
        connection.transport.close()
    assert {len(heard[act]) for act in sent} == {5}
    return quantiles([arrival - sent[act] for act in sent for arrival in heard[act]], n=100)[-1]


def fan_out(rig):
    games = [rig.table() for _ in range(GAMES)]
    p99s, acts = paired(lambda: uvloop.run(p99_to_listeners(games)), one_act(rig.table(), 500), pairs=5)
    measure = "Request to listener at p99 (200 games, 1,000 listeners, 500 acts a second), against one act"
    yield at_most(measure, 15, ratios(p99s, acts), f"{milliseconds(p99s)} against {milliseconds(acts)}")


def idle_listeners(rig):
    async def cost(service, games):
        before = memory(service)
        listeners = [await listen(game, member, None) for game in games for member in [*game.tokens] * 5]
        assert len(listeners) == IDLE
        await asyncio.sleep(1)
        grown = memory(service) - before
        for listener in listeners:
            listener.transport.close()
        return grown / IDLE / 1000

    def on_a_fresh_node():
        with rig.node() as service:
            here = [game.on(service) for game in games]
            for game in here:
                game.state()
            return uvloop.run(cost(service, here))

    games = [rig.table() for _ in range(GAMES)]
    each = median(on_a_fresh_node() for _ in range(3))
    yield Result("An idle listener, at 5,000", "at most 30 KB", f"{each:.1f} KB", each <= 30, "resident memory")
