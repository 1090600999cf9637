"""Reading only what a failover cannot take back.

Postgres shows a commit that no synchronous standby has if its wait was cancelled, or cut short by a restart. So what a
node did not write itself, it reads in a transaction whose own commit waits for the standbys.
"""

from collections.abc import Collection
from typing import NamedTuple

import asyncpg

from service.store.database import Database, Sql
from service.store.log import Head
from service.store.watch import BARRIER

DURABLE_HEAD = f"""SELECT number, hash, timeline, timeline <> seeded_on,
           CASE WHEN hash IS DISTINCT FROM $2 THEN {BARRIER} END
    FROM chronicler_timeline() AS timeline
    LEFT JOIN (SELECT number, hash FROM acts WHERE game = $1 ORDER BY number DESC LIMIT 1) AS head ON true
    LEFT JOIN (SELECT timeline AS seeded_on FROM seeds WHERE game = $1 ORDER BY act DESC LIMIT 1) AS seeds ON true"""


class Stored(NamedTuple):
    # None if the game is gone.
    head: Head | None
    timeline: str
    seeds_predate_timeline: bool


async def durable_head(database: Database, game: str, known: bytes | None = None) -> Stored:
    """Read the head, and wait until the standbys have it. There is no wait if its hash is `known` to be durable."""
    ((number, hash_, timeline, predate, _),) = await database.fetch(DURABLE_HEAD, game, known or b"")
    return Stored(None if number is None else Head(number, hash_), timeline, bool(predate))


async def make_durable(transaction: Sql) -> None:
    """Once the transaction has committed, all that it read is durable."""
    await transaction.fetch(f"SELECT {BARRIER}")


class Durably:
    """Use in place of the pool for rows that go straight to a client. It waits until the standbys have them."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def fetch(self, query: str, *arguments: object) -> list[asyncpg.Record]:
        async with self._database.transaction() as connection:
            await make_durable(connection)
            return await connection.fetch(query, *arguments)


async def surviving_tokens(sql: Sql, hashes: Collection[bytes]) -> set[bytes]:
    return {row[0] for row in await sql.fetch("SELECT hash FROM tokens WHERE hash = ANY($1::bytea[])", list(hashes))}
