"""Reading a game's past: states, acts, sessions and replays, each as one viewer may see it."""

from collections.abc import AsyncIterator
from functools import partial

from events.codec import encoded_ahead
from events.refusals import Malformed, NotFound
from events.rulings import is_long
from events.words import Word
from projections.lines import NO_NAMES, Names
from projections.names import plain
from projections.showing.acts import ShownAct, show_step, show_with_patch, with_key
from projections.showing.sessions import Session
from projections.showing.steps import Step
from projections.table import Table
from projections.views import View, Viewer
from service.access.visitors import Visitor
from service.engine.accounts import NOTHING_WALKED, Walked, accounted, all_accounted
from service.live.cache import LiveGame
from service.runtime.pacing import aside


class HistoryKind(Word):
    """Which history: `played` is what the table saw at the time; `corrected` has every ruling applied."""

    PLAYED = "played"
    CORRECTED = "corrected"


class Reader:
    """Everything that one reader answers is as of one confirmed head."""

    def __init__(self, game: LiveGame, table: Table, viewer: Viewer, names: Names = NO_NAMES) -> None:
        self.names = names
        self.game = game
        self.past = game.history
        self.table = table
        self.viewer = viewer
        self.head = table.at
        self.projection = game.ruleset.projection

    @classmethod
    async def for_visitor(cls, visitor: Visitor) -> "Reader":
        table = (await visitor.game.current()).table
        return cls(visitor.game, table, visitor.viewer(table), await visitor.game.log.names())

    async def table_at(self, number: int, history: HistoryKind) -> Table:
        if number > self.head:
            raise self._no_such_act(number)
        if number == self.head:
            return self.table
        return await self.past.state(number, number if history is HistoryKind.PLAYED else self.head)

    async def state(self, at: int | None, history: HistoryKind) -> View:
        view: View = self.projection.show(
            await self.table_at(self.head if at is None else at, history), self.viewer, self.names
        )
        return view

    def steps(self, start: Table, upto: int, history: HistoryKind) -> AsyncIterator[Step]:
        if history is HistoryKind.PLAYED:
            return self.past.played(start, upto, self.head)
        return self.past.corrected(start, upto, self.head, self.viewer)

    def steps_to_show(self, start: Table, upto: int, history: HistoryKind) -> AsyncIterator[Step]:
        steps = self.steps(start, upto, history)
        return all_accounted(self.past, steps) if history is HistoryKind.PLAYED else steps

    async def show(self, step: Step, history: HistoryKind, walked: Walked = NOTHING_WALKED) -> ShownAct:
        step = await accounted(self.past, step, walked) if history is HistoryKind.PLAYED else step
        show = partial(show_step, self.projection, step, self.viewer, names=self.names)
        return await self._finished(await aside(show, long=is_long(step.act.events)), step)

    async def act(self, number: int, history: HistoryKind) -> ShownAct:
        if not 1 <= number <= self.head:
            raise self._no_such_act(number)
        steps = [step async for step in self.steps(await self.table_at(number - 1, history), number, history)]
        if not steps:
            raise NotFound("no_such_act", f"Act {number} does not stand in the corrected history.")
        return await self.show(steps[0], history)

    async def span(self, session: int, history: HistoryKind) -> tuple[int, int]:
        """A session's first and last act."""
        if history is HistoryKind.PLAYED:
            span = await self.game.log.played_span(session)
        else:
            found = (await self.sessions()).get(session)
            span = (found.first_act, found.last_act or self.head) if found else None
        if not span:
            raise NotFound("no_such_session", f"There is no session {session} in the {history} history.")
        return span[0], min(span[1], self.head)

    async def bounds(
        self, session: int | None, first: int | None, last: int | None, history: HistoryKind
    ) -> tuple[int, int]:
        """The first and last act of a replay: a session's or the game's, narrowed by whatever else is given."""
        start, end = (1, self.head) if session is None else await self.span(session, history)
        start, end = max(start, first or 0), min(end, last or end)
        if start > end + 1:
            raise Malformed("invalid_field", f"`from` is past the last act of this replay, {end}.", field="from")
        return start, end

    async def replay(self, start: Table, last: int, history: HistoryKind) -> AsyncIterator[ShownAct]:
        view = self.projection.show(start, self.viewer, self.names)
        async for step in self.steps_to_show(start, last, history):
            show = partial(show_with_patch, self.projection, step, self.viewer, view, self.names)
            act, view = await aside(show, long=is_long(step.act.events))
            yield await self._finished(act, step)

    async def sessions(self) -> dict[int, Session]:
        return await self.game.log.sessions(self.head)

    def characters(self, asked: str | None) -> set[str]:
        """The ids that a filter means. One who has left the game can still be found by id."""
        if asked is None:
            return set()
        sheets = self.projection.show(self.table, self.viewer).sheets
        return {asked, plain(asked)} | {id_ for id_, sheet in sheets.items() if plain(sheet.name) == plain(asked)}

    async def _finished(self, act: ShownAct, step: Step) -> ShownAct:
        return with_key(await aside(partial(encoded_ahead, act), long=is_long(act.events)), step, self.viewer)

    def _no_such_act(self, number: int) -> NotFound:
        return NotFound("no_such_act", f"There is no act {number}. The latest is {self.head}.")
