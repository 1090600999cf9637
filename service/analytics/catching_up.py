"""Bringing one game's read models up to an act, a batch at a time.

No lock is held while a batch is worked out. Its rows follow from the log alone, and go in only if the checkpoint is
still where the writer found it; so when nodes or a rebuild race, one wins and the others go on from there.
"""

import asyncio

from events.rulings import ruled_in
from projections.analytics.tallies import Tally, tallies
from projections.table import Table
from service.analytics.targets import read_targets
from service.analytics.turns import turns_at
from service.engine.history import PAGE, History
from service.rules.registry import ruleset_of_game
from service.runtime.pacing import Pace
from service.runtime.progress import Progress, unwatched
from service.store.database import Database
from service.store.lineage import CountedGame
from service.store.log import GameLog
from service.store.read_models import Checkpoint, Model, advance, open_checkpoint, still_right

BATCH = 2 * PAGE
BATCHES_IN_A_TURN = 10


def model_of(game: CountedGame) -> Model:
    return Model(game.id, ruleset_of_game(game.ruleset).projection.fold_version)


async def catch_up(database: Database, game: CountedGame, progress: Progress = unwatched) -> None:
    turns, projector = turns_at(database), Projector(database, game, progress)
    async with turns.of_game(game.id):
        done = False
        while not done:
            async with turns.projecting:
                done = await projector.take_turn()


class Projector:
    def __init__(self, database: Database, game: CountedGame, progress: Progress) -> None:
        ruleset = ruleset_of_game(game.ruleset)
        self._database = database
        self._head = game.head
        self._progress = progress
        self._model = model_of(game)
        self._ruleset = ruleset
        self._log = GameLog(database, game.id, ruleset)
        self._history = History(ruleset, self._log)
        # The state that the last batch ended in, and the act whose rulings it reflects.
        self._table: Table = ruleset.projection.blank
        self._as_of = 0

    async def take_turn(self) -> bool:
        """Whether there is nothing left to do. Each batch is worked out while Postgres writes the one before it."""
        old = await open_checkpoint(self._database, self._model)
        if old is None or old.covers(self._head):
            return True
        as_of = max(old.as_of, self._head)
        first = await still_right(self._database, self._model.game, old, as_of)
        writing: asyncio.Task[bool] | None = None
        try:
            for after in range(first, max(as_of, first + 1), BATCH)[:BATCHES_IN_A_TURN]:
                new = Checkpoint(min(after + BATCH, as_of), as_of)
                rows = await self._tallies(after, new)
                if writing and not await writing:
                    return False
                writing = asyncio.create_task(advance(self._database, self._model, old, new, after, rows))
                old = new
                self._progress("Counting", new.number, as_of)
            return writing is not None and await writing and old.covers(self._head)
        finally:
            if writing:
                await asyncio.gather(writing, return_exceptions=True)

    async def _tallies(self, after: int, new: Checkpoint) -> list[Tally]:
        if self._as_of != new.as_of or not 0 <= after - self._table.at <= 10 * BATCH:
            self._table, self._as_of = await self._history.state(after, new.as_of), new.as_of
        rows: list[Tally] = []
        pace = Pace()
        async for step in self._history.corrected(self._table, new.number, new.as_of):
            self._table = step.after
            if step.act.number > after:
                targets = await read_targets(self._ruleset, self._log, step.act) if ruled_in(step.act) else ()
                rows += tallies(self._ruleset.projection, step, targets)
            await pace.pause()
        return rows
