"""Any past state of a game, and its two histories: as played, and as corrected."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from typing import Protocol

from msgspec.structs import replace

from events.act import Act
from events.messages import Command
from events.rulings import ruled_in
from events.table import Reveal
from projections.showing import Entry, Step
from projections.table import Table
from projections.timeline import Revisions, in_force, revisions_in, stands
from projections.views import ANY_GM, Viewer
from service.rules.ruleset import AnyRuleset

PAGE = 500
SNAPSHOT_EVERY = 100


class Log(Protocol):
    """One game's acts and snapshots."""

    async def entries(self, after: int, upto: int) -> Sequence[Entry]: ...

    async def rulings(self, after: int, as_of: int, reaching: int) -> Sequence[Act]:
        """The rulings in (`after`, `as_of`] that touch `reaching` or an earlier act, oldest first."""

    async def snapshot(self, upto: int, as_of: int) -> Table | None:
        """The latest snapshot at or before `upto` that no ruling up to `as_of` reaches behind."""


def deserves_snapshot(act: Act) -> bool:
    # With a snapshot at each ruling, reading past one never means folding its whole reach again.
    return act.number % SNAPSHOT_EVERY == 0 or ruled_in(act) is not None


class History:
    def __init__(self, ruleset: AnyRuleset, log: Log) -> None:
        self.ruleset = ruleset
        self.log = log

    async def state(self, upto: int, as_of: int) -> Table:
        """The state after act `upto`, with the rulings up to act `as_of` applied. As played, the two are equal."""
        fold = self.ruleset.projection.fold
        table: Table = await self.log.snapshot(upto, as_of) or self.ruleset.projection.blank
        async for entries, revisions in self._pages(table.at, upto, as_of):
            for entry in entries:
                table = fold(table, in_force(entry.act, revisions))
        return table

    async def played(self, start: Table, upto: int, statuses_as_of: int = 0) -> AsyncIterator[Step]:
        """What the table saw after `start`, act by act, each with what rulings up to `statuses_as_of` made of it."""
        before = start
        async for entries, revisions in self._pages(start.at, upto, statuses_as_of):
            for entry in entries:
                act = entry.act
                if ruled_in(act):
                    after = await self.state(act.number, act.number)
                else:
                    after = self.ruleset.projection.fold(before, act)
                yield Step(entry, act, before, after, revisions.get(act.number, ()))
                before = after

    async def corrected(self, start: Table, upto: int, as_of: int, viewer: Viewer = ANY_GM) -> AsyncIterator[Step]:
        """The acts after `start` that, as far as `viewer` can tell, stand as of act `as_of`, as revised."""
        before = start
        async for entries, revisions in self._pages(start.at, upto, as_of):
            for entry in entries:
                act = in_force(entry.act, revisions)
                after = self.ruleset.projection.fold(before, act)
                if stands(act.number, revisions, viewer):
                    if (session := after.session or before.session) != act.session:
                        act = replace(act, session=session)
                    yield Step(entry, act, before, after, revisions.get(act.number, ()))
                before = after

    async def quoted_by(self, command: Command, table: Table, as_of: int) -> Act | None:
        """The secret act that `command` would reveal in this state, as the rulings up to act `as_of` left it."""
        if not (isinstance(command, Reveal) and command.act in table.secrets):
            return None
        ((entries, revisions),) = [page async for page in self._pages(command.act - 1, command.act, as_of)]
        return in_force(entries[0].act, revisions)

    async def entries(self, after: int, upto: int) -> list[Entry]:
        return [entry async for entries, _ in self._pages(after, upto, 0) for entry in entries]

    async def _pages(self, after: int, upto: int, as_of: int) -> AsyncIterator[tuple[Sequence[Entry], Revisions]]:
        for start in range(after, upto, PAGE):
            end = min(start + PAGE, upto)
            entries = await self.log.entries(start, end)
            if as_of <= start:
                yield entries, {}
            elif as_of == end:
                yield entries, revisions_in(entry.act for entry in entries)
            else:
                yield entries, revisions_in(await self.log.rulings(start, as_of, end))
            await asyncio.sleep(0)
