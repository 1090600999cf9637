"""Making everything that is derived from a game's log again, from the log alone. Play may go on meanwhile."""

from projections.table import Table
from service.analytics.catching_up import catch_up
from service.engine.history import History, deserves_snapshot
from service.rules.registry import ruleset_of_game
from service.rules.ruleset import AnyRuleset
from service.runtime.progress import Progress, unwatched
from service.search.indexer import rebuild_indexes
from service.store.database import Database, Sql
from service.store.games import GameRow
from service.store.lineage import CountedGame
from service.store.log import GameLog
from service.store.read_models import drop_read_models


async def rebuild_snapshots(sql: Sql, game: str, ruleset: AnyRuleset, progress: Progress = unwatched) -> Table:
    """Fold the whole log, saving snapshots on the way, and give the state at its head."""
    log = GameLog(sql, game, ruleset)
    await log.drop_snapshots()
    head = last.number if (last := await log.head()) else 0
    table: Table = ruleset.projection.blank
    async for step in History(ruleset, log).played(table, head):
        table = step.after
        if deserves_snapshot(step.act):
            await log.save_snapshot(table, head)
        progress("Replaying", table.at, head)
    return table


async def rebuild(database: Database, game: GameRow, progress: Progress = unwatched) -> int:
    """Gives the number of acts read."""
    head = (await rebuild_snapshots(database, game.id, ruleset_of_game(game.ruleset), progress)).at
    # A report that is asked for meanwhile finds the checkpoint behind, and joins in until it is whole.
    await drop_read_models(database, game.id)
    await catch_up(database, CountedGame(game.id, game.ruleset, head), progress)
    await rebuild_indexes(database, game.id, ruleset_of_game(game.ruleset), head, progress)
    return head
