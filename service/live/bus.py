"""How a node learns of other nodes' acts: hints through Redis when it is there, and a poll of Postgres regardless."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

import structlog
from redis.asyncio import Redis
from redis.exceptions import AuthenticationError, RedisError, ResponseError
from redis.exceptions import TimeoutError as RedisTimeoutError

from events.refusals import Refusal
from service.live.cache import LiveGame, LiveGames
from service.live.heads import Heads
from service.runtime.background import POLL_SECONDS, keep_running, stop_all
from service.store.database import Database
from service.store.log import Head, heads_of

CHANNEL = "chronicler:heads"
RETRY_SECONDS = 0.5
GATHER_SECONDS = 0.002
# A message costs its sender and each hearer about as much as an act, so a busy node sends fewer and fuller ones.
GATHER_SECONDS_PER_HINT = 0.001
LONGEST_GATHER_SECONDS = 0.01
ALONE_SECONDS = 0.25

log = structlog.get_logger()


class Bus:
    """A hint is "game G has act N" and nothing more, so losing one only delays a listener until the next poll."""

    def __init__(self, database: Database, games: LiveGames, heads: Heads, redis: Redis | None) -> None:
        self._database = database
        self._games = games
        self._heads = heads
        self._redis = redis
        self._name = secrets.token_hex(8)
        self._outbox: dict[str, int] = {}
        self._to_send = asyncio.Event()
        self._wanted: dict[str, int] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._start(keep_running(self._poll))
        if self._redis is not None:
            self._start(keep_running(partial(self._publish, self._redis)))
            self._start(keep_running(partial(self._subscribe, self._redis)))
        try:
            yield
        finally:
            await stop_all(self._tasks)

    def announce(self, game: LiveGame, head: int) -> None:
        self._announce(game.id, head)

    def announce_erasure(self, game: str) -> None:
        self._announce(game, 0)

    def _announce(self, game: str, head: int) -> None:
        self._heard(game, head)
        if self._redis is not None:
            self._outbox[game] = head
            self._to_send.set()

    def _heard(self, game: str, head: int) -> None:
        self._heads.hint(game)
        watched = self._games.watched.get(game)
        if watched is not None and head > watched.position.table.at:
            self._refresh(watched, head)

    def _refresh(self, game: LiveGame, head: int) -> None:
        if game.id not in self._wanted:
            self._start(self._catch_up(game))
        self._wanted[game.id] = head

    async def _catch_up(self, game: LiveGame) -> None:
        # One task for a game, which goes round again if a hint came while it was reading.
        try:
            wanted = None
            while wanted != self._wanted[game.id]:
                wanted = self._wanted[game.id]
                with suppress(Refusal):
                    async with game.turn:
                        await game.catch_up()
        finally:
            del self._wanted[game.id]

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if watched := {id_: (game, game.position) for id_, game in self._games.watched.items()}:
                with suppress(Refusal):
                    heads = await heads_of(self._database, list(watched))
                    for id_, (game, known) in watched.items():
                        head = heads.get(id_, Head(0, b""))
                        # By its hash, since a restored log can be as long as the one that it replaced.
                        if head.hash != known.hash and not known.table.at < head.number <= game.position.table.at:
                            self._refresh(game, head.number)

    async def _publish(self, redis: Redis) -> None:
        while True:
            await self._to_send.wait()
            self._to_send.clear()
            outbox, self._outbox = self._outbox, {}
            try:
                message = " ".join([self._name, *(f"{id_}:{n}" for id_, n in outbox.items())])
                hearers = await redis.publish(CHANNEL, message)
                # Under load, the hints of many acts share a message. A node that only hears itself need not hurry.
                gather = min(max(GATHER_SECONDS, len(outbox) * GATHER_SECONDS_PER_HINT), LONGEST_GATHER_SECONDS)
                await asyncio.sleep(gather if hearers > 1 else ALONE_SECONDS)
            except (RedisError, OSError):
                await asyncio.sleep(RETRY_SECONDS)

    async def _subscribe(self, redis: Redis) -> None:
        away = False
        while True:
            try:
                async with redis.pubsub(ignore_subscribe_messages=True) as channel:
                    await channel.subscribe(CHANNEL)
                    while True:
                        if message := await channel.get_message(timeout=POLL_SECONDS):
                            self._read(message["data"])
                        else:
                            await redis.ping()  # A quiet channel and a frozen server sound alike.
                        # Not on subscribing, which waits for no answer.
                        if away:
                            log.info("redis_back")
                        away = False
            except (RedisError, OSError) as error:
                if not away:
                    log.warning("redis_away", error=_cause_of(error))
                away = True
                await asyncio.sleep(RETRY_SECONDS)

    def _read(self, message: bytes) -> None:
        sender, *hints = message.decode(errors="replace").split(" ")
        if sender != self._name:
            for game, _, head in (hint.partition(":") for hint in hints):
                if head.isdecimal():
                    self._heard(game, int(head))

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def _cause_of(error: Exception) -> str:
    if isinstance(error, AuthenticationError):
        return "the server refused the login"
    if isinstance(error, RedisTimeoutError | TimeoutError):
        return "the server has stopped answering"
    if isinstance(error, ResponseError):
        return "the server refused a command"
    return "the connection was lost or could not be made"
