"""The private keys that sign receipts."""

from collections.abc import Sequence
from datetime import datetime

from service.store.database import Sql


async def signing_keys(sql: Sql) -> list[bytes]:
    """Oldest first. They are read each time, so that a node follows a restore."""
    return [row[0] for row in await sql.fetch("SELECT private FROM signing_keys ORDER BY created, private")]


async def keys_in_place(sql: Sql) -> list[tuple[bytes, datetime]]:
    """The present keys, read before a restore replaces them. A database from before receipts has none."""
    ((present,),) = await sql.fetch("SELECT to_regclass('signing_keys') IS NOT NULL")
    return [(row[0], row[1]) for row in await sql.fetch("SELECT private, created FROM signing_keys")] if present else []


async def settle_restored_keys(transaction: Sql, former: Sequence[tuple[bytes, datetime]]) -> None:
    """Put the `former` keys back, so that receipts given before the restore stay valid.

    The restore's migration has just made a new key. That one is dropped unless it is the only key.
    """
    for key in former:
        await transaction.fetch("INSERT INTO signing_keys VALUES ($1, $2) ON CONFLICT DO NOTHING", *key)
    await transaction.fetch(
        "DELETE FROM signing_keys WHERE created = now() AND EXISTS (SELECT FROM signing_keys WHERE created <> now())"
    )
