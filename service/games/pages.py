"""Pages of the log: in either order, filtered and searched, as one viewer may see them."""

from collections.abc import AsyncIterator, Iterator, Sequence
from typing import Annotated, NamedTuple, Protocol

from msgspec import Meta

from events.messages import Record
from events.words import Word
from projections.showing.acts import ShownAct
from projections.showing.steps import Step
from projections.table import Table
from service.engine.history import PAGE, SNAPSHOT_EVERY
from service.games.filters import Filters, Sieve
from service.games.reader import HistoryKind, Reader
from service.runtime.pacing import Pace

MOST_SCANNED = 20_000
MOST_CANDIDATES = 2_000


class Order(Word):
    """`asc` is oldest first, and `desc` newest first."""

    ASC = "asc"
    DESC = "desc"


class ActPage(Record, frozen=True):
    """A page of the log."""

    acts: tuple[ShownAct, ...]
    next: Annotated[
        int | None,
        Meta(description="Pass as `after` for the next page, or with `order=desc` as `before`. Null at the end."),
    ]


class Window(NamedTuple):
    after: int
    before: int | None
    order: Order
    limit: int


class Search(Protocol):
    async def candidates(self, among: range, most: int) -> list[int]:
        """The first acts that may match, in the order of `among`. They follow from the viewer's own text alone."""

    def is_in(self, text: str) -> bool: ...


class Pager:
    """Where a page ends depends only on act numbers and on what its viewer sees, so that it tells of no secret."""

    def __init__(self, reader: Reader, history: HistoryKind, filters: Filters, search: Search | None = None) -> None:
        self._reader = reader
        self._history = history
        self._filters = filters
        self._sieve = Sieve(reader, filters)
        self._search = search
        self._pace = Pace()
        # The steps of the run that is being shown, and the state after it.
        self._walked: dict[int, Step] = {}
        self._table: Table | None = None

    async def page(self, window: Window) -> ActPage:
        numbers, search = await self._numbers(window), self._search
        if not numbers:
            return ActPage((), None)
        if search:
            most = MOST_CANDIDATES if self._filters != Filters() else window.limit + 1
            looked_at: Sequence[int] = await search.candidates(numbers, most)
            ends_early = len(looked_at) == most and looked_at[-1] != numbers[-1]
        else:
            sparse = self._history is HistoryKind.CORRECTED or self._filters != Filters()
            looked_at = numbers[: MOST_SCANNED if sparse else window.limit]
            ends_early = len(looked_at) < len(numbers)
        acts: list[ShownAct] = []
        async for step in self._steps(looked_at, window):
            if len(acts) == window.limit:
                return ActPage(tuple(acts), acts[-1].number)
            shown = await self._reader.show(step, self._history, self._walked)
            if search is None or search.is_in(shown.text):
                acts.append(shown)
            await self._pace.pause()
        return ActPage(tuple(acts), looked_at[-1] if ends_early else None)

    async def _numbers(self, window: Window) -> range:
        reader, session = self._reader, self._filters.session
        first, last = (1, reader.head) if session is None else await reader.span(session, self._history)
        numbers = range(
            max(first, window.after + 1), last + 1 if window.before is None else min(last + 1, window.before)
        )
        return numbers[::-1] if window.order is Order.DESC else numbers

    async def _steps(self, numbers: Sequence[int], window: Window) -> AsyncIterator[Step]:
        """Those that pass the filters. It reads little at first, since that is most often enough."""
        start, size = 0, window.limit + 1
        while some := numbers[start : start + size]:
            start, size = start + size, max(size, min(4 * size, PAGE))
            if self._history is HistoryKind.CORRECTED and not self._search:
                gone = await self._reader.past.gone(min(some) - 1, max(some), self._reader.head)
                some = [number for number in some if number not in gone]
            for run in _runs(some):
                steps = await self._run(set(run))
                self._walked = {step.act.number: step for step in steps}
                for step in reversed(steps) if window.order is Order.DESC else steps:
                    yield step

    async def _run(self, numbers: set[int]) -> list[Step]:
        after, steps = min(numbers) - 1, []
        if self._table is None or self._table.at != after:
            self._table = await self._reader.table_at(after, self._history)
        async for step in self._reader.steps(self._table, max(numbers), self._history):
            self._table = step.after
            if step.act.number in numbers and self._sieve.passes(step):
                steps.append(step)
            await self._pace.pause()
        return steps


def _runs(numbers: Sequence[int]) -> Iterator[Sequence[int]]:
    """Split where a snapshot is nearer than the act before."""
    start = 0
    for index in range(1, len(numbers) + 1):
        if index == len(numbers) or abs(numbers[index] - numbers[index - 1]) > SNAPSHOT_EVERY:
            yield numbers[start:index]
            start = index
