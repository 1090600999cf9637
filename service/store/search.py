"""The search indexes. As with the read models, a checkpoint moves only from the value that its writer last saw."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

import asyncpg

from service.store.database import Connection, Database, Sql
from service.store.read_models import Checkpoint


class Edition(NamedTuple):
    """All that an act's text depends on, but for members' names."""

    game: str
    fold_version: int
    release: str
    corrected: bool
    role: str
    member: str


class Index(NamedTuple):
    game: str
    id: UUID
    checkpoint: Checkpoint


class Block(NamedTuple):
    number: int
    mentions: bytes
    words: bytes
    acts: bytes


async def find_index(sql: Sql, edition: Edition) -> Index | None:
    rows = await sql.fetch(
        """SELECT id, number, as_of FROM search_indexes
           WHERE (game, fold_version, release, corrected, role, member) = ($1, $2, $3, $4, $5, $6)""",
        *edition,
    )
    return Index(edition.game, rows[0][0], Checkpoint(*rows[0][1:])) if rows else None


async def open_index(sql: Sql, edition: Edition) -> Index | None:
    """None if the game has been erased. Read the log only after this, so that `forget_text` leaves nothing behind."""
    while (index := await find_index(sql, edition)) is None:
        try:
            await sql.fetch(
                "INSERT INTO search_indexes VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING", *edition
            )
        except asyncpg.ForeignKeyViolationError:
            return None
    return index


async def extend(database: Database, index: Index, new: Checkpoint, block: Block) -> bool:
    """Make `block` the last one. False, and no change, if the index has moved or gone since it was read."""
    async with database.transaction() as connection:
        # The checkpoint goes with its rows, so a commit that a crash loses is only work to do again.
        await connection.execute("SET LOCAL synchronous_commit = off")
        key = (index.game, index.id)
        if not await connection.fetch(
            """UPDATE search_indexes SET number = $5, as_of = $6
               WHERE (game, id, number, as_of) = ($1, $2, $3, $4) RETURNING id""",
            *key,
            *index.checkpoint,
            *new,
        ):
            return False
        stale = "DELETE FROM search_blocks WHERE game = $1 AND index = $2 AND block >= $3"
        await connection.execute(stale, *key, block.number)
        await connection.execute("INSERT INTO search_blocks VALUES ($1, $2, $3, $4, $5, $6)", *key, *block)
    return True


async def skim(sql: Sql, index: Index, blocks: range, words: Sequence[bytes]) -> list[tuple[int, bytes, list[bytes]]]:
    """Of each block in order: its number, its mentions, and those of `words` that its own words contain."""
    rows = await sql.fetch(
        """SELECT block, mentions, ARRAY(SELECT word FROM unnest($5::bytea[]) word WHERE position(word IN words) > 0)
           FROM search_blocks WHERE game = $1 AND index = $2 AND block >= $3 AND block < $4 ORDER BY block""",
        index.game,
        index.id,
        blocks.start,
        blocks.stop,
        words,
    )
    return [(row[0], row[1], row[2]) for row in rows]


async def acts_of(sql: Sql, index: Index, block: int) -> bytes | None:
    rows = await sql.fetch(
        "SELECT acts FROM search_blocks WHERE game = $1 AND index = $2 AND block = $3", index.game, index.id, block
    )
    return rows[0][0] if rows else None


async def drop_indexes(connection: Connection, game: str) -> list[Edition]:
    """Drop the game's indexes, and say which there were."""
    rows = await connection.fetch(
        "DELETE FROM search_indexes WHERE game = $1 RETURNING game, fold_version, release, corrected, role, member",
        game,
    )
    return [Edition(*row) for row in rows]


async def forget_text(connection: Connection, game: str) -> None:
    """For a transaction that changes the text of a game's acts, before its other writes.

    A catch-up that has read the old text finds its index gone. One that starts meanwhile waits to make its index, since
    that needs the game's row. The update gives that row a new version, so nodes drop what they remember of rulings.
    """
    await connection.execute("SELECT FROM games WHERE id = $1 FOR UPDATE", game)
    await connection.execute("UPDATE games SET name = name WHERE id = $1", game)
    await drop_indexes(connection, game)
