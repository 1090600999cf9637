"""The log as it will be once the erasure is stored."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from msgspec.structs import replace

from events.act import Act
from events.erasure import Scrub
from events.rulings import ruled_in
from projections.showing.steps import Entry
from projections.table import Table
from service.engine.history import Log, deserves_snapshot


@runtime_checkable
class ScrubbedLog(Protocol):
    """A log that can be forked, and so has to say which of its acts are scrubbed."""

    async def scrubs(self, upto: int) -> tuple[Scrub, ...]: ...


class Draft:
    """The stored log, with the scrubbed acts laid over it and its own snapshots from act `first` on."""

    def __init__(self, stored: Log, first: int) -> None:
        self.first = first
        self.scrubbed: dict[int, Entry] = {}
        # Acts that hold no copy, but whose HTTP request may have named something by the words. Their fingerprints go.
        self.lookups: list[int] = []
        # Sentences that tell the asker which words of act `first` cannot be erased.
        self.staying: list[str] = []
        # The words that go: those of act `first` itself, and then those that its amendments brought.
        self.going: list[str] = []
        self.going_later: list[str] = []
        self.snapshots: list[Table] = []
        # For each snapshot: the earliest act that its own act touches, if that is a ruling.
        self._reaches: list[int | None] = []
        self._stored = stored

    def note_state(self, act: Act, after: Table) -> None:
        if deserves_snapshot(act):
            ruled = ruled_in(act)
            self.snapshots.append(after)
            self._reaches.append(ruled.touches_from if ruled else None)

    def form_of(self, act: Act) -> Act:
        return self.scrubbed[act.number].act if act.number in self.scrubbed else act

    async def entries(self, after: int, upto: int) -> Sequence[Entry]:
        return [replace(entry, act=self.form_of(entry.act)) for entry in await self._stored.entries(after, upto)]

    async def acts(self, after: int, upto: int) -> Sequence[Act]:
        return [*map(self.form_of, await self._stored.acts(after, upto))]

    async def rulings(self, after: int, as_of: int, reaching: int) -> Sequence[Act]:
        return [*map(self.form_of, await self._stored.rulings(after, as_of, reaching))]

    async def snapshot(self, upto: int, as_of: int) -> Table | None:
        for place in reversed(range(bisect_right(self.snapshots, as_of, key=lambda table: table.at))):
            if self.snapshots[place].at <= upto:
                return self.snapshots[place]
            if (reach := self._reaches[place]) is not None:
                upto = min(upto, reach - 1)
        return await self._stored.snapshot(min(upto, self.first - 1), as_of)
