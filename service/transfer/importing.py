"""Making a game from a GM's export."""

import asyncio
import io
from array import array
from collections.abc import AsyncIterator
from contextlib import aclosing
from datetime import UTC, datetime

from events.act import Act, Via
from events.chain import Link
from events.membership import Import
from events.refusals import NotFound, Unavailable
from events.words import Role
from projections.showing.steps import Entry
from service.audit.format import BadExport, ExportHeader, Flaw
from service.audit.verifying import Checked, Verification
from service.games.games import Issued, new_game_id
from service.live.referee import Conditions
from service.node import Node
from service.rules.registry import ruleset_named
from service.rules.ruleset import AnyRuleset
from service.runtime.pacing import Pace
from service.runtime.progress import Progress, unwatched
from service.store.appending import Row, row_of
from service.store.copying import external_id_in_use, insert_run
from service.store.database import Sql
from service.store.games import GameRow
from service.store.log import GameLog
from service.store.people import Person
from service.transfer.copies import Copy, make_copy
from service.transfer.soundness import require_sound
from service.transfer.trial import Trial

BATCH_BYTES = 512 * 1024
LONG_LINE = 256 * 1024


async def import_game(
    node: Node,
    application: str,
    file: io.BufferedReader,
    via: Via,
    key: str | None = None,
    progress: Progress = unwatched,
) -> Issued:
    items = _checking(file)
    header = await anext(items)
    assert isinstance(header, ExportHeader)
    ruleset, people = _ruleset_for(header), _people_in(header)
    external_id = header.external_id
    if external_id and await external_id_in_use(node.database, application, external_id):
        # An application finds a game by this id, and must go on finding the original.
        external_id = None
    row = GameRow(new_game_id(), application, ruleset.id, header.name, external_id, datetime.now(UTC), header.acts)
    fill = Filling(row, ruleset, items, progress)
    copy = Copy(row=row, command=Import(), member=None, via=via, people=people, fill=fill)
    return await make_copy(node, copy, Conditions(key, bytes.fromhex(header.hash) if key else None))


async def _checking(file: io.BufferedReader) -> AsyncIterator[ExportHeader | Checked]:
    """A very long line cannot be checked between two pauses, so it is checked in a thread."""
    verification, pace = Verification(file), Pace()
    items = iter(verification)
    while True:
        is_long = verification.in_hand > LONG_LINE
        item = await asyncio.to_thread(next, items, False) if is_long else next(items, False)
        if isinstance(item, bool):
            return
        if item is not None:
            yield item
        await pace.pause()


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


class Filling:
    """Stores a file's acts as they are checked, then reads them back as a game."""

    def __init__(
        self, row: GameRow, ruleset: AnyRuleset, items: AsyncIterator[ExportHeader | Checked], progress: Progress
    ) -> None:
        self._row = row
        self._ruleset = ruleset
        self._items = items
        self._progress = progress
        # Each act's line, at eight bytes an act, to name it if the trial fails.
        self._lines = array("Q")

    async def __call__(self, sql: Sql) -> None:
        await self._store(sql)
        pace = Pace()
        head, trial = self._row.inherited, Trial(self._ruleset, GameLog(sql, self._row.id, self._ruleset))
        try:
            async with aclosing(trial.run(head)) as steps:
                async for done in steps:
                    self._progress("Replaying", done, head)
                    await pace.pause()
        except Flaw as flaw:
            raise BadExport(self._lines[trial.reading - 1], trial.reading, str(flaw)) from None

    async def _store(self, sql: Sql) -> None:
        batch: list[tuple[Row, Link]] = []
        size = 0
        async for item in self._items:
            if isinstance(item, Checked):
                batch.append((row_of(self._row.id, Entry(self._act(item), item.link), b""), item.link))
                size += len(item.link.open) + len(item.link.sealed)
                self._lines.append(item.line)
                self._progress("Checking", item.number, self._row.inherited)
            if size > BATCH_BYTES:
                await insert_run(sql, self._row.id, batch)
                batch, size = [], 0
        await insert_run(sql, self._row.id, batch)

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
