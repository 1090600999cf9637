"""Keeping track of the heads of all of an application's games, for as long as someone is listening.

One task does all the reading, so that an older answer never overtakes a newer one. A hint only makes it look sooner.
"""

import asyncio
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from time import monotonic

from events.refusals import Refusal
from service.runtime.background import POLL_SECONDS, within
from service.store.database import Database
from service.store.durability import Durably
from service.store.games import heads_by_application

# Under load, the hints of many acts share a query.
GATHER_SECONDS = 0.02
# An application with very many games is polled less often, so that polling keeps to this share of the time.
POLLING_SHARE = 0.05
SLOWEST_POLL_SECONDS = 10


class Feed:
    """What one listener has yet to be told. It holds an entry for a game at most, however slow the listener."""

    def __init__(self, application: str) -> None:
        self.application = application
        self.changed = asyncio.Event()
        self.is_new = True
        self._known: dict[str, int] = {}
        self._news: dict[str, int | None] = {}

    def learn(self, heads: Mapping[str, int], asked: Collection[str] | None) -> None:
        """`asked` names the games that were looked for, unless all were. Those that were not found are gone."""
        for game in (self._known.keys() if asked is None else self._known.keys() & asked) - heads.keys():
            del self._known[game]
            self._news[game] = None
        for game, head in heads.items():
            if self._known.get(game) != head:
                self._known[game] = self._news[game] = head
        self.is_new = self.is_new and asked is not None
        if self._news:
            self.changed.set()

    def take(self) -> dict[str, int | None]:
        news, self._news = self._news, {}
        self.changed.clear()
        return news


class Heads:
    def __init__(self, database: Database) -> None:
        self._database = Durably(database)
        self._feeds: set[Feed] = set()
        self._hinted: set[str] = set()
        self._stirred = asyncio.Event()

    @contextmanager
    def feed(self, application: str) -> Iterator[Feed]:
        feed = Feed(application)
        self._feeds.add(feed)
        self._stirred.set()
        try:
            yield feed
        finally:
            self._feeds.remove(feed)

    def hint(self, game: str) -> None:
        if self._feeds:
            self._hinted.add(game)
            self._stirred.set()

    async def keep_reading(self) -> None:
        next_poll = 0.0
        while True:
            await within(self._stirred, next_poll - monotonic())
            self._stirred.clear()
            hinted, self._hinted = self._hinted, set()
            if (started := monotonic()) >= next_poll:
                await self._read(list(self._feeds), None)
                rest = (monotonic() - started) / POLLING_SHARE
                next_poll = started + min(max(rest, POLL_SECONDS), SLOWEST_POLL_SECONDS)
            else:
                await self._read([feed for feed in self._feeds if feed.is_new], None)
                await self._read([feed for feed in self._feeds if hinted and not feed.is_new], hinted)
            await asyncio.sleep(GATHER_SECONDS)

    async def _read(self, feeds: list[Feed], games: set[str] | None) -> None:
        if feeds:
            with suppress(Refusal):
                heads = await heads_by_application(self._database, {feed.application for feed in feeds}, games)
                for feed in feeds:
                    feed.learn(heads.get(feed.application, {}), games)
