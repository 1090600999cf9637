"""What every measure runs on: one durable Postgres, Redis, and the service as it ships."""

import gc
import os
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import NamedTuple

import uvloop

from service.engine.decisions import Author
from service.engine.history import deserves_snapshot
from service.engine.proposals import propose
from service.node import running_node
from service.rules.ruleset import BOT_PLAYERS
from service.runtime.settings import ServiceSettings
from service.store.appending import Row, row_of
from tests.benchmarks import load
from tests.support.servers import Postgres, Redis
from tests.support.service import Service

RAISED_CEILING = "game=10000000,application=10000000"
PAIRS = 5


class Result(NamedTuple):
    measure: str
    target: str
    measured: str
    holds: bool | None
    detail: str


def at_least(measure, target, ratios, detail):
    return Result(measure, f"at least {target}x", _spread(ratios), median(ratios) >= target, detail)


def at_most(measure, target, ratios, detail):
    return Result(measure, f"at most {target}x", _spread(ratios), median(ratios) <= target, detail)


def _spread(ratios):
    digits = 2 if median(ratios) < 10 else 1
    return f"{median(ratios):.{digits}f}x ({min(ratios):.{digits}f}-{max(ratios):.{digits}f})"


def paired(*sides, pairs=PAIRS):
    """Run the sides in alternation, after a round to warm up, and give each side's figures."""
    figures = [[] for _ in sides]
    for turn in range(pairs + 1):
        for side, own in list(zip(sides, figures, strict=True))[:: 1 if turn % 2 else -1]:
            # A pause of this process's collector would be timed as the server's.
            gc.collect()
            gc.freeze()
            own.append(side())
    return [own[1:] for own in figures]


def ratios(tops, bottoms):
    return [top / bottom for top, bottom in zip(tops, bottoms, strict=True)]


def milliseconds(seconds):
    return f"{median(seconds) * 1000:,.2f} ms"


class Rig(ExitStack):
    def __enter__(self):
        self.postgres = self.enter_context(Postgres(durable=True))
        self.redis = self.enter_context(Redis())
        self.database_url = self.postgres.create_database()
        self.service = self.enter_context(self.node())
        self._campaigns = {}
        return self

    def node(self, *arguments, database_url=None, source=None, **settings):
        """`source` is a folder with another release to run."""
        url = database_url or self.database_url
        service = Service(url, *arguments, redis_url=self.redis.url, rate_limit=RAISED_CEILING, **settings)
        if source:
            service._environment["PYTHONPATH"] = source
        return service

    def table(self, service=None, key=None):
        """A game with four players and a hero for each."""
        game = (service or self.service).new_game(players=BOT_PLAYERS, key=key, settings={})
        for player in BOT_PLAYERS:
            game.hero(id=player, name=player.title(), owner=player)
        return game

    def campaign(self, acts):
        """A table that has played this many acts, shared between measures."""
        if acts not in self._campaigns:
            self._campaigns[acts] = self.grown(self.table(), acts)
        return self._campaigns[acts]

    def grown(self, game, acts):
        uvloop.run(_grow(self.database_url, game.id, acts))
        game.state()
        return game


def rolls_in(game):
    return load.rolls(f"/v1/games/{game.id}/acts", {player: game.tokens[player] for player in BOT_PLAYERS})


async def _grow(database_url, game_id, acts):
    """The rows and snapshots that play would write, a thousand to a commit."""
    async with running_node(ServiceSettings(database_url=database_url), delivers=False) as node:
        game = await node.games.get(game_id)
        read = game.ruleset.codec.read_command
        moves = cycle(
            (Author(player, "token"), read({"type": "chronicle.roll", "character": player, "stat": stat}))
            for stat in ("wits", "agility")
            for player in BOT_PLAYERS
        )
        position, rows = game.position, []
        while position.table.at < acts:
            author, command = next(moves)
            proposal = await propose(position, command, author._replace(idempotency_key=os.urandom(16).hex()))
            rows.append(row_of(game.id, proposal.step.entry, position.hash, os.urandom(16)))
            position = proposal.position(position)
            if deserves_snapshot(proposal.step.act):
                await game.log.save_snapshot(position.table)
            if len(rows) == 1000 or position.table.at == acts:
                await copy_in(node.database, rows)
                rows = []


async def copy_in(database, rows):
    stored = Row._fields[: Row._fields.index("previous")]
    async with database.transaction() as connection:
        await connection.copy_records_to_table("acts", columns=stored, records=[row[: len(stored)] for row in rows])


def memory(service, kind="VmRSS"):
    """In bytes: what the process holds now, or with `VmHWM` the most that it ever did."""
    return memory_of(service.process.pid, kind)


def memory_of(pid, kind):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) * 1024 for line in lines if line.startswith(kind))
