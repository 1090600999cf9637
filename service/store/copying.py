"""Writing many acts of one game at once, for a game that nobody else can see yet."""

from collections.abc import Sequence
from operator import attrgetter

from projections.showing.steps import Entry
from service.store.appending import row_of
from service.store.database import Connection, Sql

COLUMNS = "number, session, touches_from, marks_session, member, hash, salt, open, sealed"
SCRUB_COLUMNS = "kept_digest, kept_seal"


async def insert_run(connection: Connection, game: str, entries: Sequence[Entry]) -> None:
    """Consecutive acts, whose chain the caller has checked."""
    names = COLUMNS.split(", ")
    stored = attrgetter(*names)
    rows = [(game, *stored(row_of(game, one, b"")), one.link.kept_digest, one.link.kept_seal) for one in entries]
    await connection.copy_records_to_table("acts", columns=["game", *names, *SCRUB_COLUMNS.split(", ")], records=rows)


async def copy_log(sql: Sql, source: str, game: str, upto: int) -> None:
    """The acts up to `upto`, and their snapshots, which hold the state as it was played and so fit the copy too."""
    await sql.fetch(
        f"""INSERT INTO acts (game, {COLUMNS}, {SCRUB_COLUMNS})
            SELECT $2, {COLUMNS}, {SCRUB_COLUMNS} FROM acts WHERE game = $1 AND number <= $3""",
        source,
        game,
        upto,
    )
    await sql.fetch(
        """INSERT INTO snapshots (game, fold_version, number, state)
           SELECT $2, fold_version, number, state FROM snapshots WHERE game = $1 AND number <= $3""",
        source,
        game,
        upto,
    )


async def authors_in(sql: Sql, game: str) -> set[str]:
    return {row[0] for row in await sql.fetch("SELECT DISTINCT member FROM acts WHERE game = $1", game)}


async def external_id_in_use(sql: Sql, application: str, external_id: str) -> bool:
    return bool(
        await sql.fetch(
            "SELECT FROM games WHERE application = $1 AND external_id = $2 LIMIT 1", application, external_id
        )
    )
