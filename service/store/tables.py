"""Whole tables, for backups: which of them matter, their columns, and clearing them all away."""

import re

from service.store.database import Connection
from service.store.schema import migrations

# Each comes after those that it refers to. Snapshots and read models are left out: their form is a release's own.
KEPT = (
    "applications",
    "api_keys",
    "signing_keys",
    "games",
    "acts",
    "seeds",
    "people",
    "tokens",
    "tickets",
    "invites",
    "keyed_writes",
    "shares",
    "data_totals",
    "data_entries",
    "webhooks",
    "webhook_cursors",
)


def made_by_migrations(kind: str) -> list[str]:
    """The name of each TABLE or FUNCTION of ours. The database may hold other people's too."""
    return re.findall(rf"^CREATE {kind} (\w+)", "\n".join(migrations().values()), re.MULTILINE)


async def columns_of(connection: Connection, table: str) -> list[str]:
    """Empty if there is no such table."""
    rows = await connection.fetch(
        """SELECT attname FROM pg_attribute
           WHERE attrelid = to_regclass($1) AND attnum > 0 AND NOT attisdropped ORDER BY attnum""",
        table,
    )
    return [row[0] for row in rows]


async def allow_long_copies(connection: Connection) -> None:
    """Whatever the server's own settings, the text reads the same anywhere, and may take as long as it needs."""
    await connection.execute(
        """SET LOCAL DateStyle = ISO; SET LOCAL TimeZone = UTC; SET LOCAL bytea_output = hex;
           SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0"""
    )


async def freeze_view(connection: Connection) -> None:
    """The rest of the transaction sees one moment, and holds up no play."""
    await connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")


async def holds_anything(connection: Connection) -> bool:
    """Every key and game belongs to an application. None can be added until the transaction ends."""
    await connection.execute("LOCK TABLE applications IN SHARE MODE")
    return bool(await connection.fetch("SELECT FROM applications LIMIT 1"))


async def drop_everything(connection: Connection) -> None:
    await connection.execute(f"DROP TABLE IF EXISTS migrations, {', '.join(made_by_migrations('TABLE'))}")
    await connection.execute(f"DROP FUNCTION IF EXISTS {', '.join(made_by_migrations('FUNCTION'))}")


async def gather_statistics(connection: Connection) -> None:
    await connection.execute(f"ANALYZE {', '.join(KEPT)}")
