"""Any past state of a game, and its two histories: as played, and as corrected."""

from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Iterator, Sequence
from contextlib import aclosing
from typing import Protocol, runtime_checkable

from msgspec.structs import replace

from events.act import Act
from events.common import Reveal
from events.messages import Command
from events.rulings import ruled_in
from projections.showing.steps import Entry, Part, Step, joined, parts_at
from projections.showing.timeline import Revisions, in_force, revisions_in, stands
from projections.table import Table
from projections.views import ANY_GM, Viewer
from service.rules.ruleset import AnyRuleset

PAGE = 500
SNAPSHOT_EVERY = 100


class Log(Protocol):
    """One game's acts and snapshots."""

    async def entries(self, after: int, upto: int) -> Sequence[Entry]: ...

    async def acts(self, after: int, upto: int) -> Sequence[Act]:
        """As `entries`, for a reader who needs no hashes."""

    async def rulings(self, after: int, as_of: int, reaching: int) -> Sequence[Act]:
        """The rulings in (`after`, `as_of`] that touch `reaching` or an earlier act, oldest first."""

    async def snapshot(self, upto: int, as_of: int) -> Table | None:
        """The latest snapshot at or before `upto` that no ruling up to `as_of` reaches behind."""


@runtime_checkable
class Skimmable(Protocol):
    """A log with a faster way through acts that no snapshot stands for."""

    def skim(self, spans: Iterable[tuple[int, int]]) -> AsyncGenerator[Sequence[Act], None]:
        """The acts of each page, fit only to be folded."""


def deserves_snapshot(act: Act) -> bool:
    # With a snapshot at each ruling, reading past one never means folding its whole reach again.
    return act.number % SNAPSHOT_EVERY == 0 or ruled_in(act) is not None


class History:
    def __init__(self, ruleset: AnyRuleset, log: Log) -> None:
        self.ruleset = ruleset
        self.log = log

    async def state(self, upto: int, as_of: int) -> Table:
        """The state after act `upto`, with the rulings up to act `as_of` applied. As played, the two are equal."""
        table: Table = await self.log.snapshot(upto, as_of) or self.ruleset.projection.blank
        # The latest acts are always read whole, so that a node never plays on from one that it cannot read.
        if table.at < upto - PAGE and isinstance(self.log, Skimmable):
            async with aclosing(self.log.skim(pages(table.at, upto - PAGE))) as skimmed:
                async for acts in skimmed:
                    table = self._folded(table, acts, await self._revisions(acts, as_of))
        for after, last in pages(table.at, upto):
            acts = await self.log.acts(after, last)
            table = self._folded(table, acts, await self._revisions(acts, as_of))
        return table

    async def gone(self, after: int, upto: int, as_of: int) -> set[int]:
        """Numbers at which the corrected history is known to have nothing to fold, and nothing to show to anyone."""
        return set()

    async def revisions_between(self, after: int, upto: int, as_of: int) -> Revisions:
        """What the rulings up to act `as_of` made of the acts in (`after`, `upto`]. It may hold other acts too."""
        return revisions_in(await self.log.rulings(after, as_of, upto))

    async def played(self, start: Table, upto: int, statuses_as_of: int = 0) -> AsyncIterator[Step]:
        """What the table saw after `start`, act by act, each with what rulings up to `statuses_as_of` made of it."""
        before = start
        async for entries, revisions in self._entries(start.at, upto, statuses_as_of):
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
        projection, before = self.ruleset.projection, start
        async for entries, revisions in self._entries(start.at, upto, as_of):
            for entry in entries:
                act, number = entry.act, entry.act.number
                inserted: Sequence[Part] = ()
                if number not in revisions:
                    after = projection.fold(before, act)
                else:
                    parts = parts_at(projection, before, act, revisions)
                    after = parts[-1].after
                    if not stands(number, revisions, viewer):
                        parts.pop()
                    if not parts:
                        before = after
                        continue
                    inserted = parts if parts[0].inserted_by else ()
                    act = joined(inserted) if inserted else parts[0].act
                if (session := after.session or before.session) != act.session:
                    act = replace(act, session=session)
                yield Step(entry, act, before, after, revisions.get(number, ()), inserted)
                before = after

    async def quoted_by(self, command: Command, table: Table, as_of: int) -> Act | None:
        """The secret act that `command` would reveal in this state, as the rulings up to act `as_of` left it."""
        if not (isinstance(command, Reveal) and command.act in table.secrets):
            return None
        (act,) = await self.log.acts(command.act - 1, command.act)
        return in_force(act, await self._revisions([act], as_of))

    async def acts(self, after: int, upto: int) -> list[Act]:
        return [act for page in pages(after, upto) for act in await self.log.acts(*page)]

    def _folded(self, table: Table, acts: Sequence[Act], revisions: Revisions) -> Table:
        projection = self.ruleset.projection
        for act in acts:
            if act.number in revisions:
                table = parts_at(projection, table, act, revisions)[-1].after
            else:
                table = projection.fold(table, act)
        return table

    async def _entries(self, after: int, upto: int, as_of: int) -> AsyncIterator[tuple[Sequence[Entry], Revisions]]:
        for page in pages(after, upto):
            entries = await self.log.entries(*page)
            yield entries, await self._revisions([entry.act for entry in entries], as_of)

    async def _revisions(self, acts: Sequence[Act], as_of: int) -> Revisions:
        """What the rulings up to act `as_of` made of these consecutive acts."""
        if not acts or as_of < acts[0].number:
            return {}
        if as_of == acts[-1].number:
            return revisions_in(acts)
        return await self.revisions_between(acts[0].number - 1, acts[-1].number, as_of)


def pages(after: int, upto: int) -> Iterator[tuple[int, int]]:
    """Each is read by a query of its own, so other games get a turn in between."""
    return ((start, min(start + PAGE, upto)) for start in range(after, upto, PAGE))
