"""Making a game from a GM's export."""

import io
from array import array
from collections.abc import AsyncIterator, Sequence
from contextlib import aclosing
from datetime import UTC, datetime
from functools import partial

from events.act import Act, Via
from events.membership import Import
from events.refusals import NotFound, Unavailable
from events.words import Role
from projections.showing.steps import Entry
from service.audit.format import BadExport, ExportHeader, Flaw
from service.audit.verifying import Checked
from service.games.games import Issued, new_game_id
from service.live.referee import Conditions
from service.node import Node
from service.rules.registry import ruleset_named
from service.rules.ruleset import AnyRuleset
from service.runtime.pacing import LONG_BYTES, Pace, aside
from service.runtime.progress import Progress, unwatched
from service.store.copying import external_id_in_use, insert_run
from service.store.database import Connection
from service.store.games import GameRow
from service.store.log import GameLog
from service.store.people import Person
from service.store.writing_behind import WritingBehind
from service.transfer.checking import Items, checking
from service.transfer.copies import Copy, make_copy
from service.transfer.soundness import require_sound
from service.transfer.trial import Trial


async def import_game(
    node: Node,
    application: str,
    file: io.BufferedReader,
    via: Via,
    key: str | None = None,
    progress: Progress = unwatched,
) -> Issued:
    async with aclosing(checking(file)) as items:
        header = await anext(items)
        assert isinstance(header, ExportHeader)
        ruleset, people = _ruleset_for(header), _people_in(header)
        external_id = header.external_id
        if external_id and await external_id_in_use(node.database, application, external_id):
            # An application finds a game by this id, and must go on finding the original.
            external_id = None
        row = GameRow(new_game_id(), application, ruleset.id, header.name, external_id, datetime.now(UTC), header.acts)
        fill = partial(_fill, row, ruleset, items, progress)
        copy = Copy(row=row, command=Import(), member=None, via=via, people=people, fill=fill)
        return await make_copy(node, copy, Conditions(key, bytes.fromhex(header.hash) if key else None))


def _ruleset_for(header: ExportHeader) -> AnyRuleset:
    if header.view is not Role.GM:
        problem = f"This is a {header.view}'s export, which lacks the game's secrets. Only a GM's can be imported."
        raise BadExport(1, None, problem, "not_a_gm_export")
    try:
        return ruleset_named(header.ruleset)
    except NotFound as unknown:
        raise BadExport(1, None, unknown.detail) from None


def _people_in(header: ExportHeader) -> dict[str, Person]:
    people = {person.id: Person(person.name, person.external_id) for person in header.people}
    known_as = [person.external_id for person in header.people if person.external_id]
    if len(people) < len(header.people) or len(set(known_as)) < len(known_as):
        raise BadExport(1, None, "`people` has the same id, or the same external id, twice.")
    return people


async def _fill(row: GameRow, ruleset: AnyRuleset, items: Items, progress: Progress, connection: Connection) -> None:
    """Reads the file's acts as a game, storing them on the way."""
    async with aclosing(WritingBehind(connection)) as writer:
        log, pace = ArrivingLog(writer, row, ruleset, items), Pace()
        trial = Trial(ruleset, log)
        try:
            async with aclosing(trial.run(row.inherited)) as steps:
                async for done in steps:
                    progress("Importing", done, row.inherited)
                    await pace.pause()
        except Flaw as flaw:
            # A damaged file is told as damaged, even if its acts stop making sense before the damage shows.
            async for _ in log.arrivals():
                pass
            raise BadExport(log.lines[trial.reading - 1], trial.reading, str(flaw)) from None
        await writer.flush()


class ArrivingLog(GameLog):
    """A page that is read for the first time comes from the file, and is stored while its reader goes on."""

    def __init__(self, writer: WritingBehind, row: GameRow, ruleset: AnyRuleset, items: Items) -> None:
        super().__init__(writer, row.id, ruleset)
        # Each act's line, at eight bytes an act, to name it if the trial fails.
        self.lines = array("Q")
        self._writer = writer
        self._head = row.inherited
        self._items = items

    async def entries(self, after: int, upto: int) -> Sequence[Entry]:
        if upto <= len(self.lines):
            return await super().entries(after, upto)
        assert after == len(self.lines)
        # The last page reads on to the end of the file, where the last checks are made.
        page = [entry async for entry in self.arrivals(upto if upto < self._head else None)]
        await self._writer.start(lambda connection: insert_run(connection, self._game, page))
        return page

    async def arrivals(self, upto: int | None = None) -> AsyncIterator[Entry]:
        """The file's next acts, up to this one or to its end."""
        pace = Pace()
        async for item in self._items:
            assert isinstance(item, Checked)
            long = len(item.link.whole) > LONG_BYTES
            act = await aside(partial(self._act, item), long=True) if long else self._act(item)
            self.lines.append(item.line)
            yield Entry(act, item.link)
            if item.number == upto:
                return
            await pace.pause()

    def _act(self, checked: Checked) -> Act:
        try:
            act = self._ruleset.codec.read_act(checked.link.whole)
            require_sound(act)
        except Unavailable as unknown:
            problem = f"It is not an act that this release's {self._ruleset.name} has ({unknown.__cause__!s:.300})."
            raise BadExport(checked.line, checked.number, problem) from None
        except Flaw as flaw:
            raise BadExport(checked.line, checked.number, str(flaw)) from None
        return act
