"""Delivering one webhook while this node holds its lease. Each game has a task, so none waits for another's retry."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from http import HTTPStatus
from time import monotonic

import structlog

from events.refusals import NotFound, Refusal
from service.live.cache import LiveGame, LiveGames
from service.runtime.background import POLL_SECONDS, stop_all, within
from service.store.database import Database
from service.store.deliveries import Lease, Report, cursors_of
from service.store.log import Head
from service.webhooks.backlog import Backlog

MOST_REQUESTS = 16
# Bounds memory, since a game cannot leave the cache while it is followed.
MOST_FOLLOWED = 256
LINGER_SECONDS = 2
# Added to a request's timeout, this keeps attempts under five minutes apart.
LONGEST_WAIT_SECONDS = 280

Send = Callable[[str, str, str, bytes], Awaitable[int | str]]

log = structlog.get_logger()


def wait_after(failures: int) -> int:
    return min(1 << min(failures - 1, 10), LONGEST_WAIT_SECONDS)


@dataclass(eq=False)
class Lane:
    """One game's deliveries."""

    game: str
    delivered: int
    # The hash of act `delivered`, if this node sent it.
    hash: bytes | None = None
    # The last act that may be sent: the webhook was confirmed to be active after it was played.
    head: int = 0
    heard_at: float = 0.0
    external_id: str | None = None
    failures: int = 0
    moved: asyncio.Event = field(default_factory=asyncio.Event)


class Courier:
    def __init__(self, lease: Lease, database: Database, games: LiveGames, send: Send) -> None:
        self.lease = lease
        # On this node's monotonic clock. It is always a little before the lease ends in the database.
        self.lease_ends = 0.0
        self.unsaved: dict[str, Head] = {}
        self._database = database
        self._games = games
        self._send = send
        self._lanes: dict[str, Lane] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._requests = asyncio.Semaphore(MOST_REQUESTS)
        self._followed = asyncio.Semaphore(MOST_FOLLOWED)
        # Each failing game's error, with the most recent at the end.
        self._errors: dict[str, str] = {}
        self.succeeded = False
        self._has_learned = False
        self._gone: str | None = None

    def report(self) -> Report:
        error = self._gone or next(reversed(self._errors.values()), None)
        is_up_to_date = self._has_learned and not self._tasks and not self._gone
        return Report(self.lease.token, self.succeeded or is_up_to_date, error, self._gone is not None)

    async def learn(self, heads: Mapping[str, int | None], external_ids: Mapping[str, str | None]) -> None:
        """Take note of games' new heads, and start delivering. An erased game's head is None."""
        if unknown := [game for game, head in heads.items() if head and game not in self._lanes]:
            for game, delivered in (await cursors_of(self._database, self.lease.webhook, unknown)).items():
                self._lanes[game] = Lane(game, delivered)
        for game, head in heads.items():
            if lane := self._lanes.get(game):
                if head is not None and head < lane.delivered:
                    await self._go_back(lane)
                lane.head, lane.heard_at, lane.external_id = head or 0, monotonic(), external_ids.get(game)
                lane.moved.set()
                if lane.head > lane.delivered and game not in self._tasks:
                    self._tasks[game] = asyncio.create_task(self._run(lane))
                if head is None:
                    del self._lanes[game]
        self._has_learned = True

    def rename(self, external_ids: Mapping[str, str | None]) -> None:
        for game in self._lanes.keys() & external_ids.keys():
            self._lanes[game].external_id = external_ids[game]

    @property
    def busy_games(self) -> list[str]:
        return list(self._tasks)

    async def stop(self) -> None:
        await stop_all(list(self._tasks.values()))

    async def _run(self, lane: Lane) -> None:
        try:
            while lane.head > lane.delivered and not self._gone:
                try:
                    async with self._followed:
                        wait = await self._follow(lane)
                except NotFound:
                    return
                except Refusal:
                    # Our own trouble, which does not count against the receiver.
                    wait = POLL_SECONDS
                except Exception as error:
                    log.error("fault", exc_info=error)
                    wait = LONGEST_WAIT_SECONDS
                await asyncio.sleep(wait)
        finally:
            del self._tasks[lane.game]
            self._errors.pop(lane.game, None)

    async def _follow(self, lane: Lane) -> float:
        """Deliver until the game falls quiet or an attempt fails, and give the seconds to wait then."""
        async with self._requests:
            game = self._games.watch(await self._games.get(lane.game))
        try:
            backlog, turn_ends = Backlog(game), monotonic() + LINGER_SECONDS
            while True:
                lane.moved.clear()
                if lane.head > lane.delivered:
                    async with self._requests:
                        if wait := await self._attempt(lane, game, backlog):
                            return wait
                    if self._followed.locked() and monotonic() > turn_ends:
                        return 0
                elif self._followed.locked() or not await within(lane.moved, LINGER_SECONDS):
                    return 0
        finally:
            self._games.unwatch(game)

    async def _attempt(self, lane: Lane, game: LiveGame, backlog: Backlog) -> float:
        await backlog.reach(lane.head, lane.heard_at)
        delivery = await backlog.after(lane.delivered, lane.hash, lane.external_id)
        if delivery is None:
            await self._go_back(lane)
        if delivery is None or self._gone or monotonic() > self.lease_ends:
            return POLL_SECONDS
        lease, act = self.lease, delivery.act
        # The id includes the hash, since after a restore a different act can have the same number.
        id_ = f"msg_{lease.webhook}_{game.id}_{act.number}_{act.hash[:8].hex()}"
        answer = await self._send(lease.url, lease.secret, id_, delivery.body)
        self._errors.pop(game.id, None)
        if isinstance(answer, int) and 200 <= answer < 300:
            lane.delivered, lane.hash, lane.failures = act.number, act.hash, 0
            self.unsaved[game.id], self.succeeded = act, True
            return 0
        self._errors[game.id] = error = answer if isinstance(answer, str) else f"The receiver answered {answer}."
        if answer == HTTPStatus.GONE:
            self._gone = error
        lane.failures += 1
        log.info("webhook_failed", webhook=lease.webhook, game=game.id, act=act.number, error=error)
        return wait_after(lane.failures)

    async def _go_back(self, lane: Lane) -> None:
        """Return to the stored cursor, after a failover or restore has lost acts that were already sent."""
        cursors = await cursors_of(self._database, self.lease.webhook, [lane.game])
        lane.delivered, lane.hash = cursors.get(lane.game, lane.head), None
