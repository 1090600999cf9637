"""Bringing a search index up to an act, a block at a time.

Each viewer has an index of their own, made from the very text that they are shown. So no secret is in it, and none can
sway what a search gives or how long it takes. No lock is held while a block is worked out.
"""

from importlib.metadata import version
from uuid import UUID

from events.words import Role
from projections.showing.acts import show_step
from projections.table import Table
from projections.views import Viewer
from service.analytics.turns import turns_at
from service.engine.accounts import all_accounted
from service.live.past import Past
from service.rules.ruleset import AnyRuleset
from service.runtime.pacing import Pace
from service.runtime.progress import Progress, unwatched
from service.search.words import BLOCK, PLACEHOLDERS, Concordance, block_of
from service.store.database import Database
from service.store.read_models import Checkpoint, still_right
from service.store.search import Edition, Index, acts_of, drop_indexes, extend, open_index

# Indexes are kept by release, since any release may word an act differently.
RELEASE = version("chronicler")


class Indexer:
    def __init__(self, database: Database, game: str, ruleset: AnyRuleset, viewer: Viewer, *, corrected: bool) -> None:
        folds = ruleset.projection.fold_version
        self.edition = Edition(game, folds, RELEASE, corrected, viewer.role, viewer.member or "")
        self._database = database
        self._viewer = viewer
        self._history = Past(database, game, ruleset)
        # The state that the last block ended in, and the index and checkpoint that it was worked out for.
        self._table: Table = ruleset.projection.blank
        self._reached: tuple[UUID, Checkpoint] | None = None

    async def catch_up(self, head: int, progress: Progress = unwatched) -> bool:
        """Index the acts up to `head`. False if the game has been erased."""
        turns = turns_at(self._database)
        async with turns.of_game(repr(self.edition)):
            while True:
                async with turns.projecting:
                    index = await open_index(self._database, self.edition)
                    progress("Indexing", min(index.checkpoint.number, head) if index else head, head)
                    if index is None or index.checkpoint.covers(head):
                        return index is not None
                    await self._next_block(index, max(index.checkpoint.as_of, head))

    async def _next_block(self, index: Index, as_of: int) -> None:
        history, corrected, after = self._history, self.edition.corrected, index.checkpoint.number
        if corrected:
            after = await still_right(self._database, index.game, index.checkpoint, as_of)
        block = block_of(after + 1)
        new = Checkpoint(min((block + 1) * BLOCK, as_of), as_of)
        if self._reached != (index.id, Checkpoint(after, as_of)):
            self._table = await history.state(after, as_of if corrected else after)
        if corrected:
            steps = history.corrected(self._table, new.number, as_of, self._viewer)
        else:
            steps = all_accounted(history, history.played(self._table, new.number))
        words, pace = Concordance.read(await acts_of(self._database, index, block)).upto(after), Pace()
        async for step in steps:
            shown = show_step(history.ruleset.projection, step, self._viewer, names=PLACEHOLDERS)
            words.add(shown.number, shown.text)
            self._table = step.after
            await pace.pause()
        # A block that ends in retracted acts gives no state for its last number.
        self._reached = (index.id, new) if self._table.at == new.number else None
        await extend(self._database, index, new, words.as_block(block))


async def rebuild_indexes(
    database: Database, game: str, ruleset: AnyRuleset, head: int, progress: Progress = unwatched
) -> None:
    """Rebuild the index of each viewer who has searched this game."""
    async with database.transaction() as connection:
        editions = await drop_indexes(connection, game)
    for role, member, corrected in {(one.role, one.member, one.corrected) for one in editions}:
        viewer = Viewer(member or None, Role(role))
        await Indexer(database, game, ruleset, viewer, corrected=corrected).catch_up(head, progress)
