"""Reading a game's past: states, pages of the log, sessions and replays, each as one viewer may see it."""

from collections.abc import AsyncIterator
from typing import Annotated, NamedTuple

from msgspec import Meta

from events.messages import Command, Event, Record, type_of
from events.reading import nearest
from events.refusals import Malformed, NotFound
from events.words import Word
from projections.lines import NO_NAMES, Names
from projections.names import plain
from projections.showing.acts import ShownAct, show_step, show_with_patch, with_key
from projections.showing.redaction import redact
from projections.showing.sessions import Session
from projections.showing.steps import Step
from projections.table import Table
from projections.views import View, Viewer
from service.access.visitors import Visitor
from service.engine.accounts import accounted, all_accounted
from service.live.cache import LiveGame

MOST_SCANNED = 20_000


class HistoryKind(Word):
    """Which history: `played` is what the table saw at the time; `corrected` has every ruling applied."""

    PLAYED = "played"
    CORRECTED = "corrected"


class Filters(NamedTuple):
    session: int | None = None
    character: str | None = None
    type: str | None = None


class ActPage(Record, frozen=True):
    """A page of the log."""

    acts: tuple[ShownAct, ...]
    next: Annotated[int | None, Meta(description="Pass as `after` for the next page. Null at the end.")]


class Reader:
    """Everything that one reader answers is as of one confirmed head."""

    def __init__(self, game: LiveGame, table: Table, viewer: Viewer, names: Names = NO_NAMES) -> None:
        self.names = names
        self.game = game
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
        return await self.game.history.state(number, number if history is HistoryKind.PLAYED else self.head)

    async def state(self, at: int | None, history: HistoryKind) -> View:
        view: View = self.projection.show(
            await self.table_at(self.head if at is None else at, history), self.viewer, self.names
        )
        return view

    def steps(self, start: Table, upto: int, history: HistoryKind) -> AsyncIterator[Step]:
        if history is HistoryKind.PLAYED:
            return self.game.history.played(start, upto, self.head)
        return self.game.history.corrected(start, upto, self.head, self.viewer)

    def steps_to_show(self, start: Table, upto: int, history: HistoryKind) -> AsyncIterator[Step]:
        steps = self.steps(start, upto, history)
        return all_accounted(self.game.history, steps) if history is HistoryKind.PLAYED else steps

    async def _show(self, step: Step, history: HistoryKind) -> ShownAct:
        step = await accounted(self.game.history, step) if history is HistoryKind.PLAYED else step
        return with_key(show_step(self.projection, step, self.viewer, names=self.names), step, self.viewer)

    async def act(self, number: int, history: HistoryKind) -> ShownAct:
        if not 1 <= number <= self.head:
            raise self._no_such_act(number)
        steps = [step async for step in self.steps(await self.table_at(number - 1, history), number, history)]
        if not steps:
            raise NotFound("no_such_act", f"Act {number} does not stand in the corrected history.")
        return await self._show(steps[0], history)

    async def page(self, after: int, limit: int, history: HistoryKind, filters: Filters) -> ActPage:
        self._require_type(filters.type)
        first, last = (1, self.head) if filters.session is None else await self.span(filters.session, history)
        after = max(after, first - 1)
        if after >= last:
            return ActPage((), None)
        sparse = history is HistoryKind.CORRECTED or filters != Filters()
        upto = min(last, after + (MOST_SCANNED if sparse else limit))
        characters = self.characters(filters.character)
        acts: list[ShownAct] = []
        async for step in self.steps(await self.table_at(after, history), upto, history):
            if self._matches(step, filters, characters):
                if len(acts) == limit:
                    return ActPage(tuple(acts), acts[-1].number)
                acts.append(await self._show(step, history))
        return ActPage(tuple(acts), upto if upto < last else None)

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
            act, view = show_with_patch(self.projection, step, self.viewer, view, self.names)
            yield with_key(act, step, self.viewer)

    async def sessions(self) -> dict[int, Session]:
        return await self.game.log.sessions(self.head)

    def characters(self, asked: str | None) -> set[str]:
        """The ids that a filter means. One who has left the game can still be found by id."""
        if asked is None:
            return set()
        sheets = self.projection.show(self.table, self.viewer).sheets
        return {asked, plain(asked)} | {id_ for id_, sheet in sheets.items() if plain(sheet.name) == plain(asked)}

    def _no_such_act(self, number: int) -> NotFound:
        return NotFound("no_such_act", f"There is no act {number}. The latest is {self.head}.")

    def _require_type(self, asked: str | None) -> None:
        """An empty page for a misspelt type would pass for an answer."""
        codec = self.game.ruleset.codec
        if asked is not None and asked not in (known := [*map(type_of, codec.stored), *map(type_of, codec.events)]):
            closest = nearest(asked, known)
            detail = f"This game has no command or event {asked!r}." + (
                f" Did you mean `{closest}`?" if closest else ""
            )
            raise Malformed("invalid_field", detail, field="type", nearest=closest)

    def _matches(self, step: Step, filters: Filters, characters: set[str]) -> bool:
        if filters.session not in (None, step.act.session):
            return False
        if filters.type is None and not characters:
            return True
        # A filter that looked at the whole act would tell what a hidden one holds.
        act = redact(self.projection, step.after, step.act, self.viewer)
        parts: list[Command | Event] = [act.command, *act.events] if act.command else [*act.events]
        if filters.type is not None and filters.type not in map(type_of, parts):
            return False
        if act.command is not None and act.command.permanent:
            return not characters
        named = (getattr(part, field, None) for part in parts for field in self.projection.character_fields)
        return not characters or any(
            isinstance(one, str) and one in characters
            for name in named
            for one in (name if isinstance(name, tuple) else (name,))
        )
