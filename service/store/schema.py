"""Bringing a database up to date, from the numbered files in `migrations`."""

from collections.abc import Iterable
from importlib.resources import files

from service.runtime.progress import Progress, unwatched
from service.store.database import Connection, Database
from service.store.suitability import require_our_own_migrations, require_schema, require_unicode

LOCK = 0x4348524F  # "CHRO"


def migrations() -> dict[str, str]:
    folder = files("service.store") / "migrations"
    found = {file.name: file.read_text(encoding="utf-8") for file in folder.iterdir() if file.name.endswith(".sql")}
    return dict(sorted(found.items()))


async def migrate(database: Database, progress: Progress = unwatched) -> list[str]:
    """Apply what is missing, all or nothing, and name it. Nodes that start together take turns."""
    async with database.transaction() as connection:
        await lock_schema(connection)
        return await apply_missing(connection, migrations(), progress)


async def lock_schema(connection: Connection) -> None:
    await connection.execute("SELECT pg_advisory_xact_lock($1)", LOCK)


async def applied(connection: Connection) -> list[str]:
    if not await connection.fetchval("SELECT to_regclass('migrations') IS NOT NULL"):
        return []
    await require_our_own_migrations(connection)
    return sorted(row["name"] for row in await connection.fetch("SELECT name FROM migrations"))


async def apply_missing(connection: Connection, names: Iterable[str], progress: Progress = unwatched) -> list[str]:
    """The caller holds the lock. If nothing is missing nothing is written, so a read-only database will do."""
    await require_unicode(connection)
    await require_schema(connection)
    missing = sorted(set(names).difference(await applied(connection)))
    if missing:
        await connection.execute(
            "CREATE TABLE IF NOT EXISTS migrations (name text PRIMARY KEY, applied timestamptz NOT NULL DEFAULT now())"
        )
        progress("Migrating", 0, len(missing))
    for done, name in enumerate(missing, 1):
        await connection.execute(migrations()[name])
        await connection.execute("INSERT INTO migrations (name) VALUES ($1)", name)
        progress("Migrating", done, len(missing))
    return missing
