"""The corrected history within a ruling's reach, as its revisions are laid on it one by one."""

from collections.abc import Sequence

from events.act import Act
from events.common import Reveal
from events.rulings import Revision
from projections.showing.steps import fold_inserted, parts_at
from projections.showing.timeline import Revisions, in_force, insertions, revisions_in
from projections.table import Table
from service.engine.erasure.rehearsals import Stage
from service.engine.history import History


class Side:
    """The real or the erased game, on its way through the acts that a ruling reaches."""

    def __init__(self, history: History, table: Table, window: Sequence[Act]) -> None:
        self.table = table
        # The state before each act that has been passed.
        self.states: dict[int, Table] = {}
        self.revisions: Revisions = revisions_in(window)
        self._history = history
        self._window = window

    def act(self, number: int) -> Act:
        return self._window[number - self._window[0].number]

    def own_form(self, number: int) -> Act:
        return in_force(self.act(number), self.revisions)

    async def stage_for(self, revision: Revision) -> Stage:
        table, command = self.table, revision.command
        for ruling, inserted in insertions(self.act(revision.act), self.revisions).items():
            if revision.inserted_by is None or ruling < revision.inserted_by:
                table = fold_inserted(self._history.ruleset.projection, table, inserted)
        if not isinstance(command, Reveal):
            return Stage(table)
        if command.act >= self._window[0].number:
            return Stage(table, self.own_form(command.act))
        return Stage(table, await self._history.quoted_by(command, table, self._window[-1].number))

    def pass_by(self, number: int) -> None:
        self.states[number] = self.table
        self.table = parts_at(self._history.ruleset.projection, self.table, self.act(number), self.revisions)[-1].after
