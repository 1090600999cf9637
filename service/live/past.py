"""A game's history for those who read it, at a cost that does not grow with the rulings that cover it.

A long ruling holds thousands of revisions, and leaves no snapshot of the corrected history among the acts that it
reaches. So a node remembers outlines of rulings, and such states as it has worked out. Both are kept under a
`StoredRuling` that was read before them, and are used only when Postgres names that ruling again.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Hashable, Iterable, Sequence
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from msgspec.structs import replace

from events.act import Act
from projections.showing.timeline import Revisions, revisions_in
from projections.table import Table
from service.engine.history import SNAPSHOT_EVERY, History
from service.live.cache import no_such_game
from service.live.outlines import Outline, Piece
from service.rules.ruleset import AnyRuleset
from service.runtime.pacing import Pace
from service.store.database import Sql
from service.store.log import GameLog
from service.store.rulings import StoredRuling, bytes_of, rulings_reaching

V = TypeVar("V")

OUTLINED_BYTES = 64 * 2**20
# What an outline takes beyond its ruling's bytes, at the least.
OUTLINE_BYTES = 4096
STATES = 400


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
    def __init__(self, sql: Sql, game: str, ruleset: AnyRuleset) -> None:
        super().__init__(ruleset, GameLog(sql, game, ruleset))
        self._sql = sql
        self._game = game
        self._pace = Pace()

    async def state(self, upto: int, as_of: int) -> Table:
        if as_of <= upto or not (rulings := await rulings_reaching(self._sql, self._game, upto, as_of, upto)):
            return await super().state(upto, min(upto, as_of))
        # The last ruling that reaches an act settles the corrected history up to that act.
        mark, key = upto - upto % SNAPSHOT_EVERY, rulings[-1]
        if (table := _states.get((key, mark))) is None:
            async with self._turn_at("states"):
                table = await self._work_out(key, mark, upto)
        return await self._fold(table, upto, key.number)

    async def gone(self, after: int, upto: int, as_of: int) -> set[int]:
        outlines = await self._outlines(after, upto, as_of)
        return _gone(outlines, _newest(outlines, after, upto))

    async def _revisions(self, acts: Sequence[Act], as_of: int) -> Revisions:
        if not acts or as_of <= acts[-1].number:
            return await super()._revisions(acts, as_of)
        after, upto = acts[0].number - 1, acts[-1].number
        return await self._read((one, one.pieces(after, upto)) for one in await self._outlines(after, upto, as_of))

    async def _work_out(self, key: StoredRuling, mark: int, upto: int) -> Table:
        """The state at `mark`, or a snapshot that is nearer to `upto`."""
        if (known := _states.get((key, mark))) is not None:
            return known
        table: Table = await self.log.snapshot(upto, key.number) or self.ruleset.projection.blank
        table = next(filter(None, (_states.get((key, at)) for at in range(mark, table.at, -SNAPSHOT_EVERY))), table)
        for at in reversed(range(mark, table.at, -SNAPSHOT_EVERY)):
            table = await self._fold(table, at, key.number)
            _states.put((key, at), table)
        return table

    async def _fold(self, table: Table, upto: int, as_of: int) -> Table:
        """Only an act's newest form is read, and an act that is gone is not read at all."""
        if table.at == upto:
            return table
        outlines = await self._outlines(table.at, upto, as_of)
        newest = _newest(outlines, table.at, upto)
        if len(_gone(outlines, newest)) == upto - table.at:
            return replace(table, at=upto)
        needed: dict[Outline, list[Piece]] = {outline: [] for outline in outlines}
        for outline, piece in newest.values():
            needed[outline].append(piece)
        return self._folded(table, await self.log.acts(table.at, upto), await self._read(needed.items()))

    async def _read(self, needed: Iterable[tuple[Outline, list[Piece]]]) -> Revisions:
        rulings = []
        for outline, pieces in needed:
            if pieces:
                rulings.append(self.ruleset.codec.read_act(outline.only(pieces)))
                await self._pace.pause()
        return revisions_in(rulings)

    async def _outlines(self, after: int, upto: int, as_of: int) -> list[Outline]:
        rulings = await rulings_reaching(self._sql, self._game, after, as_of, upto)
        return [_outlines.get(ruling) or await self._outline(ruling) for ruling in rulings]

    async def _outline(self, ruling: StoredRuling) -> Outline:
        async with self._turn_at("outlines"):
            if (outline := _outlines.get(ruling)) is None:
                if (stored := await bytes_of(self._sql, ruling)) is None:
                    raise no_such_game()
                outline = Outline(ruling.number, stored)
                _outlines.put(ruling, outline, len(stored) + OUTLINE_BYTES)
            return outline

    def _turn_at(self, work: str) -> asyncio.Lock:
        """Of several readers of a game, one does the work for all."""
        return _locks.setdefault((self._game, work), asyncio.Lock())


# By act, and by the ruling that inserted it before that act, if any.
Newest = dict[tuple[int, int | None], tuple[Outline, Piece]]


def _newest(outlines: Iterable[Outline], after: int, upto: int) -> Newest:
    pieces = ((outline, piece) for outline in outlines for piece in outline.pieces(after, upto))
    return {(piece.act, piece.inserted_by): (outline, piece) for outline, piece in pieces if not piece.repeated}


def _gone(outlines: Iterable[Outline], newest: Newest) -> set[int]:
    own = {act for (act, inserted_by), (_, piece) in newest.items() if not inserted_by and piece.leaves_nothing}
    inserted = {act for act, inserted_by in newest if inserted_by}
    # A ruling is folded even once it has been taken back.
    return own - inserted - {outline.number for outline in outlines}
