"""Whether anything costs more as a campaign grows."""

import json
from random import Random
from statistics import median
from time import perf_counter

import uvloop

from tests.benchmarks import load
from tests.benchmarks.rig import at_most, milliseconds, paired, ratios, rolls_in

SHORT, LONG, HUGE = 1_000, 100_000, 1_000_000
REPORTS = ("dice", "outcomes", "resources", "debts", "fights", "magic", "sessions", "rulings")


def on_connection(game, measure):
    async def run():
        connection = await load.connect(game.service.port)
        try:
            return await measure(connection)
        finally:
            connection.transport.close()

    return lambda: uvloop.run(run())


def one_act(game, count=100):
    requests = rolls_in(game)

    async def measure(connection):
        return median([(await load.timed(connection, load.keyed(next(requests))))[0] for _ in range(count)])

    return on_connection(game, measure)


def past_state(game, head):
    rng = Random(1)

    async def measure(connection):
        paths = [f"/v1/games/{game.id}/state?at={rng.randint(1, head - 1)}" for _ in range(100)]
        return median([(await load.timed(connection, load.get(path, game.tokens["gm"])))[0] for path in paths])

    return on_connection(game, measure)


def undo(game, back, count):
    """The dearest kind: the damage shows in every later state, so every later act is decided again."""
    requests = rolls_in(game)

    def gm(**command):
        return load.keyed(load.post(f"/v1/games/{game.id}/acts", game.tokens["gm"], json.dumps(command)))

    async def once(connection):
        blow = json.loads(await connection.send(gm(type="chronicle.take_damage", character="ana", amount=1)))
        for _ in range(back):
            await connection.send(load.keyed(next(requests)))
        return (await load.timed(connection, gm(type="undo", acts=[blow["number"]])))[0]

    async def measure(connection):
        return median([await once(connection) for _ in range(count)])

    return on_connection(game, measure)


def growth(rig):
    long = rig.campaign(LONG)
    for name, target, measure in (
        ("An act", 1.2, lambda game, head: one_act(game)),
        ("A cold read of a past state", 2, past_state),
        ("An undo 20 acts back", 2, lambda game, head: undo(game, 20, count=5)),
    ):
        longs, shorts = paired(measure(long, LONG), measure(rig.grown(rig.table(), SHORT), SHORT))
        detail = f"{milliseconds(longs)} against {milliseconds(shorts)}"
        yield at_most(f"{name}, at 100,000 acts against 1,000", target, ratios(longs, shorts), detail)

    undos, acts = paired(undo(long, 1000, count=1), one_act(long, 300))
    detail = f"{milliseconds(undos)} against {milliseconds(acts)}"
    yield at_most("An undo 1,000 acts back, against one act", 150, ratios(undos, acts), detail)


def reports(rig):
    def all_reports(game):
        def run():
            started = perf_counter()
            for report in REPORTS:
                assert game.request("GET", f"/analytics/{report}", timeout=3600).is_success
            return perf_counter() - started

        return run

    huge, long = all_reports(rig.campaign(HUGE)), all_reports(rig.campaign(LONG))
    first_huge, first_long = huge(), long()
    huges, longs = paired(huge, long, pairs=5)
    detail = (
        f"{milliseconds(huges)} against {milliseconds(longs)};"
        f" the first, which fills the read models, {first_huge:.0f} s against {first_long:.1f} s"
    )
    yield at_most("All eight reports, over 1,000,000 acts against 100,000", 12, ratios(huges, longs), detail)
