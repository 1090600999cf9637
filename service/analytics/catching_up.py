"""Bringing one game's read models up to an act, a batch at a time.

No lock is held while a batch is worked out. Its rows follow from the log alone, and go in only if the checkpoint is
still where the writer found it; so when nodes or a rebuild race, one wins and the others go on from there.
"""

from collections.abc import Sequence

from projections.analytics.tallies import Tally, tallies
from projections.showing.steps import Step
from projections.table import Table
from service.analytics.targets import read_targets
from service.analytics.turns import let_play_go_on, turns_at
from service.engine.history import PAGE, History
from service.rules.registry import ruleset_of_game
from service.runtime.progress import Progress, unwatched
from service.store.database import Database
from service.store.lineage import CountedGame
from service.store.log import GameLog
from service.store.read_models import Checkpoint, Model, advance, open_checkpoint, still_right

BATCH = 2 * PAGE


def model_of(game: CountedGame) -> Model:
    return Model(game.id, ruleset_of_game(game.ruleset).projection.fold_version)


async def catch_up(database: Database, game: CountedGame, progress: Progress = unwatched) -> None:
    turns, projector = turns_at(database), Projector(database, game)
    async with turns.of_game(game.id):
        done = False
        while not done:
            async with turns.projecting:
                done = await projector.next_batch()
            progress("Counting", game.head if done else projector.reached, game.head)


class Projector:
    def __init__(self, database: Database, game: CountedGame) -> None:
        ruleset = ruleset_of_game(game.ruleset)
        self._database = database
        self._head = game.head
        self._model = model_of(game)
        self._ruleset = ruleset
        self._log = GameLog(database, game.id, ruleset)
        self._history = History(ruleset, self._log)
        # The state that the last batch ended in, and the act whose rulings it reflects.
        self._table: Table = ruleset.projection.blank
        self._as_of = 0

    @property
    def reached(self) -> int:
        return self._table.at

    async def next_batch(self) -> bool:
        """Whether there is nothing left to do."""
        old = await open_checkpoint(self._database, self._model)
        if old is None or old.covers(self._head):
            return True
        as_of = max(old.as_of, self._head)
        after = await still_right(self._database, self._model.game, old, as_of)
        new = Checkpoint(min(after + BATCH, as_of), as_of)
        rows = await self._tallies(await self._steps(after, new))
        return await advance(self._database, self._model, old, new, after, rows) and new.covers(self._head)

    async def _steps(self, after: int, new: Checkpoint) -> list[Step]:
        if self._as_of != new.as_of or not 0 <= after - self._table.at <= 10 * BATCH:
            self._table, self._as_of = await self._history.state(after, new.as_of), new.as_of
        steps = []
        async for step in self._history.corrected(self._table, new.number, new.as_of):
            self._table = step.after
            if step.act.number > after:
                steps.append(step)
            await let_play_go_on(step.act.number)
        return steps

    async def _tallies(self, steps: Sequence[Step]) -> list[Tally]:
        rows: list[Tally] = []
        for step in steps:
            rows += tallies(self._ruleset.projection, step, await read_targets(self._ruleset, self._log, step.act))
            await let_play_go_on(step.act.number)
        return rows
