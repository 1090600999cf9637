"""Bringing a database up to date, from the numbered files in `migrations`."""

from importlib.resources import files

from service.store.database import Database

LOCK = 0x4348524F  # "CHRO"


def migrations() -> dict[str, str]:
    folder = files("service.store") / "migrations"
    found = {file.name: file.read_text(encoding="utf-8") for file in folder.iterdir() if file.name.endswith(".sql")}
    return dict(sorted(found.items()))


async def migrate(database: Database) -> list[str]:
    """Apply what is missing, all or nothing, and name it. Nodes that start together take turns."""
    async with database.transaction() as connection:
        await connection.execute("SELECT pg_advisory_xact_lock($1)", LOCK)
        await connection.execute(
            "CREATE TABLE IF NOT EXISTS migrations (name text PRIMARY KEY, applied timestamptz NOT NULL DEFAULT now())"
        )
        done = {row["name"] for row in await connection.fetch("SELECT name FROM migrations")}
        missing = {name: sql for name, sql in migrations().items() if name not in done}
        for name, sql in missing.items():
            await connection.execute(sql)
            await connection.execute("INSERT INTO migrations (name) VALUES ($1)", name)
    return list(missing)
