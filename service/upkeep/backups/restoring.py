"""Restoring a backup in one transaction, so that nobody sees a part of it or rolls on its old seeds."""

from collections.abc import AsyncIterator

from events.common import RotateSeeds
from service.engine.decisions import Author, Position
from service.engine.history import History
from service.engine.proposals import propose
from service.rules.registry import is_installed, ruleset_of_game
from service.runtime.progress import Progress, unwatched
from service.store import schema, tables
from service.store.appending import insert, insert_seeds, row_of
from service.store.data import begin_new_epochs
from service.store.database import Connection, Database, Sql
from service.store.deliveries import release_all
from service.store.errors import BAD_ROWS
from service.store.games import GameRow, all_games
from service.store.log import GameLog
from service.store.signing_keys import keys_in_place, settle_restored_keys
from service.upkeep.backups.format import BackupError, BackupReader, damaged
from service.upkeep.backups.saving import Contents, require_known, rows_copied
from service.upkeep.rebuilding import rebuild_snapshots


async def restore(
    database: Database, backup: BackupReader, *, replace: bool, reveal_seeds: bool, progress: Progress = unwatched
) -> Contents:
    """The rows go into the schema that they came from, which is then migrated like any other."""
    require_known(backup.header.migrations, "backup")
    async with database.transaction() as connection:
        await tables.allow_long_copies(connection)
        await schema.lock_schema(connection)
        former_keys = await keys_in_place(connection) if replace else []
        await _make_room(connection, replace)
        await schema.apply_missing(connection, backup.header.migrations)
        acts = (await _load(connection, backup, progress)).get("acts", 0)
        await schema.apply_missing(connection, schema.migrations(), progress)
        await begin_new_epochs(connection)
        await release_all(connection)
        await settle_restored_keys(connection, former_keys)
        await tables.gather_statistics(connection)
        games = await all_games(connection)
        for done, game in enumerate(games, 1):
            if is_installed(game.ruleset):
                await _rotate_seeds(connection, game, reveal_seeds, progress)
            progress("Games", done, len(games))
    return Contents(
        backup.header.taken, len(games), acts, tuple(game.id for game in games if not is_installed(game.ruleset))
    )


async def _make_room(connection: Connection, replace: bool) -> None:
    if migrations := await schema.applied(connection):
        require_known(migrations, "database")
        if not replace and await tables.holds_anything(connection):
            raise BackupError("The database already holds games or keys. Add --replace to erase them.")
        await tables.drop_everything(connection)


async def _load(connection: Connection, backup: BackupReader, progress: Progress) -> dict[str, int]:
    rows, read = {}, 0

    async def next_section() -> AsyncIterator[bytes]:
        nonlocal read
        async for chunk in backup.rows():
            yield chunk
            read += chunk.count(b"\n")
            progress("Loading rows", read, None)

    for section in backup.header.sections:
        if section.table not in tables.made_by_migrations("TABLE"):
            raise damaged()
        try:
            status = await connection.copy_to_table(section.table, columns=section.columns, source=next_section())
        except BAD_ROWS:
            raise damaged() from None
        rows[section.table] = rows_copied(status)
    await backup.finish()
    progress("Loading rows", read, read)
    return rows


async def _rotate_seeds(sql: Sql, game: GameRow, reveal: bool, progress: Progress) -> None:
    """Players have seen the dice that followed the backup, and the old seeds would roll them again."""
    ruleset = ruleset_of_game(game.ruleset)
    log = GameLog(sql, game.id, ruleset)
    if (head := await log.head()) is None:
        raise damaged()
    table = await rebuild_snapshots(sql, game.id, ruleset, progress)
    # The deployment that was backed up may still be rolling on the old seeds.
    position = Position(History(ruleset, log), table, head.hash, await log.seeds(table.seed) if reveal else None)
    step, seeds = await propose(position, RotateSeeds(), Author(None, "server"))
    assert seeds is not None
    await insert(sql, [row_of(game.id, step.entry, head.hash)])
    await insert_seeds(sql, game.id, seeds)
