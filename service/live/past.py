"""A stored game's history, at a cost that does not grow with the rulings that cover it.

A long ruling holds thousands of revisions, and the snapshots among the acts that it reaches are of no use to the
corrected history. So a node remembers an outline of each ruling, and the corrected states that it has worked out.
Both are keyed by a `StoredRuling`, which every read asks Postgres for afresh. After an erasure or a restore the key
differs, so nothing stale is found.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from msgspec.structs import replace

from events.act import Act
from events.refusals import Unavailable
from projections.showing.timeline import Revisions, revisions_in
from projections.table import Table
from service.engine.history import SNAPSHOT_EVERY, History, deserves_snapshot, pages
from service.live.outlines import Outline, Piece
from service.rules.ruleset import AnyRuleset
from service.runtime.pacing import LONG_BYTES, Pace, aside, give_way
from service.store.database import Sql
from service.store.log import GameLog
from service.store.rulings import StoredRuling, bytes_of, rulings_reaching

V = TypeVar("V")

OUTLINED_BYTES = 64 * 2**20
# Counted for each outline besides its ruling's bytes, so that short rulings fill the cache too.
OUTLINE_BYTES = 4096
STATES = 400

# Each act's newest revision, by the act's number. For an insertion, the key also has the ruling that inserted it.
Newest = dict[tuple[int, int | None], tuple[Outline, Piece]]


class Recent(Generic[V]):
    """The values used most recently, up to a total weight."""

    def __init__(self, capacity: int) -> None:
        self._room = capacity
        self._values: OrderedDict[Hashable, tuple[V, int]] = OrderedDict()

    def get(self, key: Hashable) -> V | None:
        if key not in self._values:
            return None
        self._values.move_to_end(key)
        return self._values[key][0]

    def put(self, key: Hashable, value: V, weight: int = 1) -> None:
        if key not in self._values:
            self._values[key] = (value, weight)
            self._room -= weight
        while self._room < 0:
            self._room += self._values.popitem(last=False)[1][1]


_outlines: Recent[Outline] = Recent(OUTLINED_BYTES)
_states: Recent[Table] = Recent(STATES)
_locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()


class Past(History):
    log: GameLog

    def __init__(self, sql: Sql, game: str, ruleset: AnyRuleset) -> None:
        super().__init__(ruleset, GameLog(sql, game, ruleset))
        self._sql = sql
        self._game = game

    async def state(self, upto: int, as_of: int) -> Table:
        if as_of <= upto or not (rulings := await rulings_reaching(self._sql, self._game, upto, as_of, upto)):
            return await self._as_played(upto)
        # Rulings after the last one that reaches this act change nothing up to it, so that one is the key.
        mark, key = upto - upto % SNAPSHOT_EVERY, rulings[-1]
        if (table := _states.get((key, mark))) is None:
            async with self._lock("states"):
                table = _states.get((key, mark)) or await self._work_out(key, mark, upto)
        return await self._fold(table, upto, key.number)

    async def gone(self, after: int, upto: int, as_of: int) -> set[int]:
        outlines = await self._outlines(after, upto, as_of)
        return _gone(outlines, _newest(outlines, after, upto))

    async def revisions_between(self, after: int, upto: int, as_of: int) -> Revisions:
        return await self._decode({one: one.pieces(after, upto) for one in await self._outlines(after, upto, as_of)})

    async def _as_played(self, upto: int) -> Table:
        table: Table = await self.log.snapshot(upto, upto) or self.ruleset.projection.blank
        if upto - table.at > 2 * SNAPSHOT_EVERY:
            return await self._fold_saving_snapshots(table, upto)
        acts = await self.acts(table.at, upto)
        return self._folded(table, acts, await self._revisions(acts, upto))

    async def _fold_saving_snapshots(self, table: Table, upto: int) -> Table:
        """Snapshots are missing, as after an upgrade. Saving those on the way spares the next reader this fold."""
        saving, pace = True, Pace()
        for page in pages(table.at, upto):
            acts = await self.log.acts(*page)
            revisions = await self._revisions(acts, upto)
            for act in acts:
                table = self._folded(table, (act,), revisions)
                # A snapshot is the state as played, which this is not where a later ruling has been applied.
                if saving and deserves_snapshot(act) and not await self._is_reached(act, upto):
                    try:
                        await self.log.save_snapshot(table, known_head=upto)
                    except Unavailable:
                        saving = False  # Postgres takes no writes at present. The read goes on without saving.
                await pace.pause()
        return table

    async def _is_reached(self, act: Act, as_of: int) -> bool:
        return bool(await rulings_reaching(self._sql, self._game, act.number, as_of, act.number))

    async def _work_out(self, key: StoredRuling, mark: int, upto: int) -> Table:
        """The corrected state at `mark`, or a snapshot between there and `upto`. It remembers each mark on the way."""
        table: Table = await self.log.snapshot(upto, key.number) or self.ruleset.projection.blank
        table = next(filter(None, (_states.get((key, at)) for at in range(mark, table.at, -SNAPSHOT_EVERY))), table)
        for at in reversed(range(mark, table.at, -SNAPSHOT_EVERY)):
            table = await self._fold(table, at, key.number)
            _states.put((key, at), table)
        return table

    async def _fold(self, table: Table, upto: int, as_of: int) -> Table:
        """Only each act's newest revision is decoded. If all the acts are gone, as after a rewind, none is read."""
        if table.at == upto:
            return table
        outlines = await self._outlines(table.at, upto, as_of)
        newest = _newest(outlines, table.at, upto)
        if len(_gone(outlines, newest)) == upto - table.at:
            return replace(table, at=upto)
        needed: dict[Outline, list[Piece]] = {outline: [] for outline in outlines}
        for outline, piece in newest.values():
            needed[outline].append(piece)
        return self._folded(table, await self.log.acts(table.at, upto), await self._decode(needed))

    async def _decode(self, needed: dict[Outline, list[Piece]]) -> Revisions:
        if not needed:
            return {}
        await give_way()
        read = self.ruleset.codec.read_act
        size = sum(len(piece.stored) for pieces in needed.values() for piece in pieces)
        rulings = (read(outline.only(pieces)) for outline, pieces in needed.items() if pieces)
        return await aside(lambda: revisions_in(rulings), long=size > 2 * LONG_BYTES)

    async def _outlines(self, after: int, upto: int, as_of: int) -> list[Outline]:
        rulings = await rulings_reaching(self._sql, self._game, after, as_of, upto)
        return [_outlines.get(ruling) or await self._outline(ruling) for ruling in rulings]

    async def _outline(self, ruling: StoredRuling) -> Outline:
        async with self._lock("outlines"):
            if (outline := _outlines.get(ruling)) is None:
                if (stored := await bytes_of(self._sql, ruling)) is None:
                    raise Unavailable("unavailable", "The game was erased or restored while it was read. Try again.")
                outline = await aside(lambda: Outline(ruling.number, stored), long=len(stored) > LONG_BYTES)
                _outlines.put(ruling, outline, len(stored) + OUTLINE_BYTES)
            return outline

    def _lock(self, work: str) -> asyncio.Lock:
        """So that of several readers of a game, one does the work for all."""
        return _locks.setdefault((self._game, work), asyncio.Lock())


def _newest(outlines: Iterable[Outline], after: int, upto: int) -> Newest:
    pieces = ((outline, piece) for outline in outlines for piece in outline.pieces(after, upto))
    return {(piece.act, piece.inserted_by): (outline, piece) for outline, piece in pieces if not piece.repeated}


def _gone(outlines: Iterable[Outline], newest: Newest) -> set[int]:
    own = {act for (act, inserted_by), (_, piece) in newest.items() if not inserted_by and piece.leaves_nothing}
    inserted = {act for act, inserted_by in newest if inserted_by}
    # A ruling is folded even once it has been taken back.
    return own - inserted - {outline.number for outline in outlines}
