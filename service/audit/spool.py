"""The acts of an export so far, as a log that rulings can be worked out on. They wait in a file, not in memory."""

from array import array
from bisect import bisect_right
from collections import deque
from collections.abc import Sequence
from os import SEEK_END
from typing import IO

from events.act import Act
from events.chain import Link
from events.codec import Codec
from events.rulings import REACH, ruled_in
from projections.showing.steps import Entry
from projections.table import Table

NO_LINK = Link(b"", b"", b"", b"")


class SpooledLog:
    def __init__(self, file: IO[bytes], codec: Codec) -> None:
        self._file = file
        self._codec = codec
        self._ends = array("Q", [0])
        # Each ruling's number, and the earliest act that it touches.
        self._rulings: list[tuple[int, int]] = []
        self._snapshots: deque[Table] = deque()

    def append(self, act: Act, stored: bytes) -> None:
        self._file.seek(0, SEEK_END)
        self._ends.append(self._ends[-1] + self._file.write(stored))
        if ruled := ruled_in(act):
            self._rulings.append((act.number, ruled.touches_from))

    def keep(self, snapshot: Table) -> None:
        self._snapshots.append(snapshot)
        # A ruling reaches only so far, and so does the one that its first act was revised by.
        while self._snapshots[0].at < snapshot.at - 3 * REACH:
            self._snapshots.popleft()

    async def entries(self, after: int, upto: int) -> Sequence[Entry]:
        return [Entry(act, NO_LINK) for act in await self.acts(after, upto)]

    async def acts(self, after: int, upto: int) -> Sequence[Act]:
        return [self._act(number) for number in range(after + 1, upto + 1)]

    async def rulings(self, after: int, as_of: int, reaching: int) -> Sequence[Act]:
        return [self._act(number) for number in self._reaching(after, as_of, reaching)]

    async def snapshot(self, upto: int, as_of: int) -> Table | None:
        usable = (one for one in reversed(self._snapshots) if one.at <= upto)
        return next((one for one in usable if not self._reaching(one.at, as_of, one.at)), None)

    def _reaching(self, after: int, as_of: int, reaching: int) -> list[int]:
        later = self._rulings[bisect_right(self._rulings, after, key=lambda ruling: ruling[0]) :]
        return [number for number, touches_from in later if number <= as_of and touches_from <= reaching]

    def _act(self, number: int) -> Act:
        self._file.seek(self._ends[number - 1])
        return self._codec.read_act(self._file.read(self._ends[number] - self._ends[number - 1]))
