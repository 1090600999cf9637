"""Taking the webhooks that no node is delivering, telling their couriers of new acts, and saving their progress.

It reads the log's heads as a listener does, so playing an act does nothing for a webhook.
"""

import asyncio
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import TYPE_CHECKING

from events.refusals import Refusal
from service.live.cache import LiveGames
from service.live.heads import Feed, Heads
from service.runtime.background import POLL_SECONDS, within
from service.runtime.settings import ServiceSettings
from service.store import deliveries as stored
from service.store.database import Database
from service.store.deliveries import LEASE_SECONDS
from service.store.games import external_ids_of
from service.webhooks.courier import Courier

if TYPE_CHECKING:
    from service.webhooks.sender import Sender

SAVE_SECONDS = 0.5
LEAVING_SECONDS = 2


@dataclass(eq=False)
class Held:
    courier: Courier
    feed: Feed
    closing: ExitStack
    # Heads that the courier has yet to be told.
    news: dict[str, int | None] = field(default_factory=dict)


class Dispatcher:
    def __init__(self, settings: ServiceSettings, database: Database, games: LiveGames, heads: Heads) -> None:
        self._settings = settings
        self._database = database
        self._games = games
        self._heads = heads
        self._held: dict[str, Held] = {}
        self._sender: Sender | None = None
        self._stirred = asyncio.Event()
        self._next_save = monotonic() + SAVE_SECONDS

    def hurry(self) -> None:
        """Look at the webhooks now, since one has been made or deleted."""
        self._next_save = 0.0
        self._stirred.set()

    async def keep_delivering(self) -> None:
        while True:
            await within(self._stirred, self._next_save - monotonic())
            self._stirred.clear()
            try:
                if monotonic() >= self._next_save:
                    self._next_save = monotonic() + (SAVE_SECONDS if self._held else POLL_SECONDS)
                    await self._save()
                    await self._take_vacant()
                await self._pass_on_news()
            except Refusal:
                await asyncio.sleep(POLL_SECONDS)

    async def close(self) -> None:
        """Hand the webhooks over at once. If that fails, their leases run out."""
        for held in self._held.values():
            await held.courier.stop()
        if self._held:
            with suppress(Refusal, TimeoutError):
                async with asyncio.timeout(LEAVING_SECONDS):
                    await self._save()
                    await stored.release(self._database, self._held)
        await self._keep_only(set())
        if self._sender is not None:
            await self._sender.close()

    async def _take_vacant(self) -> None:
        asked = monotonic()
        for lease in await stored.take_vacant(self._database):
            # Stop any courier that this node still runs for the webhook under an expired lease.
            await self._keep_only(
                {token for token, one in self._held.items() if one.courier.lease.webhook != lease.webhook}
            )
            courier, closing = Courier(lease, self._database, self._games, self._opened_sender().send), ExitStack()
            courier.lease_ends = asked + LEASE_SECONDS
            feed = closing.enter_context(self._heads.feed(lease.application))
            # One task reads all the feeds, so they share its event.
            feed.changed = self._stirred
            self._held[lease.token] = Held(courier, feed, closing)

    def _opened_sender(self) -> "Sender":
        if self._sender is None:
            # The HTTP client is slow to import, and most processes never deliver.
            from service.webhooks.sender import Sender

            self._sender = Sender(self._settings.webhook_allow)
        return self._sender

    async def _pass_on_news(self) -> None:
        for held in self._held.values():
            only = held.courier.lease.game
            held.news |= {game: head for game, head in held.feed.take().items() if only in (None, game)}
        if not (due := {token: held for token, held in self._held.items() if held.news}):
            return
        # Asked after the heads were read, so that no act is sent that was played after its webhook ended.
        standing = await stored.leases_held(self._database, [held.courier.lease for held in due.values()])
        await self._keep_only(self._held.keys() - (due.keys() - standing))
        external_ids = await external_ids_of(self._database, {game for held in due.values() for game in held.news})
        for token in due.keys() & standing:
            await due[token].courier.learn(due[token].news, external_ids)
            due[token].news.clear()

    async def _save(self) -> None:
        if not (couriers := {token: held.courier for token, held in self._held.items()}):
            return
        await self._save_cursors(couriers)
        asked, reports = monotonic(), [courier.report() for courier in couriers.values()]
        for courier in couriers.values():
            courier.succeeded = False
        await self._keep_only(await stored.renew(self._database, reports))
        busy = {game for courier in couriers.values() for game in courier.busy_games}
        external_ids = await external_ids_of(self._database, busy) if busy else {}
        for courier in couriers.values():
            courier.lease_ends = asked + LEASE_SECONDS
            courier.rename(external_ids)

    async def _save_cursors(self, couriers: dict[str, Courier]) -> None:
        cursors = {(token, game): head for token, one in couriers.items() for game, head in one.unsaved.items()}
        if cursors:
            for token, game in cursors.keys() - await stored.save_cursors(self._database, cursors):
                if couriers[token].unsaved[game] == cursors[token, game]:
                    del couriers[token].unsaved[game]

    async def _keep_only(self, tokens: set[str]) -> None:
        for token in self._held.keys() - tokens:
            held = self._held.pop(token)
            held.closing.close()
            await held.courier.stop()
