"""The peer: the `eventsourcing` library behind Litestar, doing a comparable roll, with every fast option on.

It stores one event for a roll, and has no authentication, idempotency, hash chain, logs, metrics or rate limit.
"""

import asyncio
import hmac
import os
import sys
import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit
from uuid import UUID

import msgspec
import uvicorn
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from eventsourcing.persistence import Transcoder
from litestar import Litestar, post

THREADS = 16
HEROES = ("ana", "ben", "cai", "dee")


class MsgspecTranscoder(Transcoder):
    def encode(self, obj):
        return msgspec.json.encode(obj)

    def decode(self, data):
        return msgspec.json.decode(data)


class Game(Aggregate):
    def __init__(self, seed):
        self.seed = seed
        self.heroes = {hero: {"stats": {"wits": 1, "agility": 3}, "luck": 0} for hero in HEROES}

    def roll(self, character, stat):
        seed, pool = bytes.fromhex(self.seed), 3 + self.heroes[character]["stats"][stat]
        faces = [hmac.digest(seed, b"%d|%d" % (self.version, index), "sha256")[0] % 6 + 1 for index in range(pool)]
        successes = sum(face >= 5 for face in faces)
        outcome = ("miss", "partial", "success")[min(2, successes)]
        self.rolled(character, stat, faces, successes, outcome)
        return {"number": self.version, "faces": faces, "successes": successes, "outcome": outcome}

    @event("Rolled")
    def rolled(self, character, stat, faces, successes, outcome):
        hero = self.heroes[character]
        hero["luck"] = min(3, hero["luck"] + (outcome == "miss"))


class Games(Application):
    def create(self):
        game = Game(os.urandom(32).hex())
        self.save(game)
        return game.id


def games_in(database_url, cached=True):
    url = urlsplit(database_url)
    cache = {
        "AGGREGATE_CACHE_MAXSIZE": "1000",
        "AGGREGATE_CACHE_FASTFORWARD": "n",
        "DEEPCOPY_FROM_AGGREGATE_CACHE": "n",
    }
    return Games(
        env={
            "PERSISTENCE_MODULE": "eventsourcing.postgres",
            "POSTGRES_DBNAME": url.path[1:],
            "POSTGRES_HOST": url.hostname,
            "POSTGRES_PORT": str(url.port),
            "POSTGRES_USER": url.username,
            "POSTGRES_PASSWORD": "unused",
            "POSTGRES_POOL_SIZE": str(THREADS),
            "POSTGRES_ENABLE_DB_FUNCTIONS": "y",
            "TRANSCODER_TOPIC": f"{__name__}:MsgspecTranscoder",
            **(cache if cached else {}),
        }
    )


class Roll(msgspec.Struct):
    type: str
    character: str
    stat: str


def app_for(games):
    threads, turns = ThreadPoolExecutor(THREADS), defaultdict(threading.Lock)

    def roll(id_, command):
        # Without a deep copy, the cached aggregate is shared between threads.
        with turns[id_]:
            game = games.repository.get(id_)
            result = game.roll(command.character, command.stat)
            games.save(game)
            return result

    @post("/games")
    async def create() -> dict[str, UUID]:
        return {"id": await asyncio.get_running_loop().run_in_executor(threads, games.create)}

    @post("/games/{game:uuid}/acts")
    async def play(game: UUID, data: Roll) -> dict[str, object]:
        return await asyncio.get_running_loop().run_in_executor(threads, roll, game, data)

    return Litestar([create, play], openapi_config=None)


if __name__ == "__main__":
    uvicorn.run(app_for(games_in(sys.argv[1])), port=int(sys.argv[2]), access_log=False, log_level="warning")
