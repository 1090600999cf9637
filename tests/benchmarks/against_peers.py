"""Throughput and replay, beside the `eventsourcing` library and beside Postgres alone."""

import re
import subprocess
import sys
from contextlib import contextmanager, suppress
from statistics import median
from time import perf_counter

import httpx
import uvloop

from service.engine.history import History
from service.postgres.postgres import find_program
from service.rules.registry import ruleset_named
from service.runtime.settings import ServiceSettings
from service.store.database import Database
from service.store.log import GameLog
from tests.benchmarks import load, peer
from tests.benchmarks.rig import at_least, paired, ratios, rolls_in
from tests.support.servers import free_port, wait_until

SECONDS = 3
GAMES = 64
REPLAYED = 100_000


@contextmanager
def peer_games(database_url, count):
    port = free_port()

    def create():
        with suppress(httpx.TransportError):
            return httpx.post(f"http://127.0.0.1:{port}/games", trust_env=False).json()["id"]

    with subprocess.Popen([sys.executable, "-m", peer.__name__, database_url, str(port)]) as server:
        try:
            ids = [wait_until(create, "the peer") for _ in range(count)]
            yield port, [load.rolls(f"/games/{id_}/acts", dict.fromkeys(peer.HEROES, "none")) for id_ in ids]
        finally:
            server.terminate()


def sql(database_url, query):
    command = [find_program("psql"), "--no-psqlrc", "-Atc", query, database_url]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def floor(rig, size):
    """Postgres alone: as many clients, each inserting one row of this size to a commit."""
    url = rig.postgres.create_database()
    sql(url, "CREATE TABLE floor (game int, number bigserial, body bytea, PRIMARY KEY (game, number))")
    script = f"INSERT INTO floor (game, body) VALUES (:client_id, convert_to(repeat('x', {size}), 'UTF8'));"
    options = ["-n", "-M", "prepared", "-c", str(GAMES), "-j", "2", "-T", str(SECONDS), "-f", "-"]

    def run():
        done = subprocess.run([find_program("pgbench"), *options, url], input=script, capture_output=True, text=True)
        return float(re.search(r"tps = ([\d.]+)", done.stdout)[1])

    return run


def rate(port, games):
    return lambda: uvloop.run(load.rate(port, games, SECONDS))


def throughput(rig):
    assert sql(rig.database_url, "SELECT current_setting('fsync'), current_setting('synchronous_commit')") == "on|on"
    games = [rolls_in(rig.table()) for _ in range(GAMES)]

    with peer_games(rig.postgres.create_database(), GAMES) as (port, theirs):
        rate(rig.service.port, games)()
        size = sql(rig.database_url, "SELECT avg(pg_column_size(acts.*))::int FROM acts WHERE number > 9")
        ours, peers, floors = paired(rate(rig.service.port, games), rate(port, theirs), floor(rig, size))
        yield at_least("Acts a second, 64 games, against the peer", 2.4, ratios(ours, peers), per_second(ours, peers))
        detail = f"{per_second(ours, floors)}, rows of {size} bytes"
        result = at_least("Acts a second, 64 games, against the floor", 0, ratios(ours, floors), detail)
        yield result._replace(target="none", holds=None)
        ours, peers = paired(rate(rig.service.port, games[:1]), rate(port, theirs[:1]))
        yield at_least("Acts a second, one game, against the peer", 1.1, ratios(ours, peers), per_second(ours, peers))


def two_workers(rig):
    """The peer stays at one process, as its cache would be wrong in two."""
    with rig.node("--workers", 2) as service, peer_games(rig.postgres.create_database(), GAMES) as (port, theirs):
        games = [rolls_in(rig.table(service)) for _ in range(GAMES)]
        ours, peers = paired(rate(service.port, games), rate(port, theirs))
    measure = "Acts a second, 64 games, with `--workers 2`, against the peer"
    yield at_least(measure, 3, ratios(ours, peers), per_second(ours, peers))


def per_second(ours, theirs):
    return f"{median(ours):,.0f} against {median(theirs):,.0f} a second"


class NoSnapshots(GameLog):
    async def snapshot(self, upto, as_of):
        return None


def replay(rig):
    game, ruleset = rig.campaign(REPLAYED), ruleset_named("chronicle")
    games = peer.games_in(rig.postgres.create_database(), cached=False)
    theirs = games.repository.get(games.create())
    while theirs.version < REPLAYED:
        theirs.roll(peer.HEROES[theirs.version % 4], ("wits", "agility")[theirs.version // 4 % 2])
        if theirs.version % 1000 == 0:
            games.save(theirs)

    async def fold_ours():
        async with Database.opened(ServiceSettings(database_url=rig.database_url)) as database:
            log = NoSnapshots(database, game.id, ruleset)
            await log.head()
            started = perf_counter()
            assert (await History(ruleset, log).state(REPLAYED, REPLAYED)).at == REPLAYED
            return REPLAYED / (perf_counter() - started)

    def fold_theirs():
        started = perf_counter()
        assert games.repository.get(theirs.id).version == REPLAYED
        return REPLAYED / (perf_counter() - started)

    ours, peers = paired(lambda: uvloop.run(fold_ours()), fold_theirs, pairs=5)
    games.close()
    yield at_least("Replay of 100,000 acts, against the peer", 3, ratios(ours, peers), per_second(ours, peers))
