"""Noticing changes to the data that this node's listeners follow, whichever node made them."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from events.refusals import Refusal
from service.runtime.background import POLL_SECONDS, within
from service.store.data import EntryRow, Versions, changes_after, versions_of
from service.store.database import Database

# Tokens move on a map, so other nodes' changes should not wait for long.
LOOK_SECONDS = 0.2
PAGE = 100

Changes = tuple[str, Sequence[tuple[int, EntryRow]]]


@dataclass(eq=False)
class Watch:
    """The watch on one game's data, shared by its listeners on this node."""

    database: Database
    game: str
    wake: Callable[[], None]
    listeners: int = 0
    versions: Versions = field(default_factory=Versions)
    _reading: dict[object, asyncio.Task[Changes]] = field(default_factory=dict)

    def stamp(self, of_gm: bool) -> object:
        """A value that changes whenever this audience has something new to read."""
        return of_gm, self.versions.epoch, self.versions.version if of_gm else self.versions.public_version

    async def changes(self, after: int, of_gm: bool) -> Changes:
        """Listeners wake together, and those at the same place share a query."""
        question = after, of_gm, self.versions
        if question not in self._reading:
            task = asyncio.create_task(changes_after(self.database, self.game, after, PAGE, of_gm=of_gm))
            task.add_done_callback(lambda _: self._reading.pop(question))
            self._reading[question] = task
        return await asyncio.shield(self._reading[question])


class Watches:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._watches: dict[str, Watch] = {}
        self._stirred = asyncio.Event()

    @contextmanager
    def watching(self, game: str, wake: Callable[[], None]) -> Iterator[Watch]:
        """`wake` wakes all of the game's listeners."""
        watch = self._watches.setdefault(game, Watch(self._database, game, wake))
        watch.listeners += 1
        self._stirred.set()
        try:
            yield watch
        finally:
            watch.listeners -= 1
            if not watch.listeners:
                del self._watches[game]

    def hint(self, game: str) -> None:
        if game in self._watches:
            self._stirred.set()

    async def keep_looking(self) -> None:
        while True:
            await (within(self._stirred, LOOK_SECONDS) if self._watches else self._stirred.wait())
            self._stirred.clear()
            try:
                await self._look(list(self._watches.values()))
            except Refusal:
                await asyncio.sleep(POLL_SECONDS)

    async def _look(self, watches: list[Watch]) -> None:
        found = await versions_of(self._database, [watch.game for watch in watches]) if watches else {}
        for watch in watches:
            if (versions := found.get(watch.game, Versions())) != watch.versions:
                watch.versions = versions
                watch.wake()
