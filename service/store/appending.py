"""Writing acts. Appends of different games that arrive during a write share the next statement and its commit."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

import asyncpg

from events.chain import ORIGIN
from events.common import EndSession, StartSession
from events.rulings import ruled_in
from projections.showing.steps import Entry
from service.rules.dice import Seeds
from service.store.database import Database, Sql

LARGEST_BATCH = 256
COLUMNS = (
    "game, number, session, touches_from, marks_session, member, idempotency_key, fingerprint, hash, salt, open, sealed"
)
TYPES = ("text", "int", "int", "int", "bool", "text", "text", *["bytea"] * 6, "text")

# The primary key is the only lock between nodes: of two acts with one number, the second is left out. So is an act
# whose idempotency key is taken, and one that does not extend the stored chain (its game was erased or restored).
# So is one whose game is being erased, or else its foreign key would make the whole batch wait for that.
# So is one that was decided before a failover, which may have lost acts that this node never saw.
APPEND = f"""
    INSERT INTO acts ({COLUMNS})
    SELECT {COLUMNS}
    FROM {{rows}} AS new ({COLUMNS}, previous, timeline)
    WHERE previous = coalesce(
        (SELECT hash FROM acts WHERE acts.game = new.game AND acts.number = new.number - 1), '\\x{ORIGIN.hex()}'
    ) AND (timeline IS NULL OR timeline = (SELECT chronicler_timeline()))
    AND EXISTS (SELECT FROM games WHERE id = new.game FOR KEY SHARE SKIP LOCKED)
    ON CONFLICT DO NOTHING
    RETURNING game, hash
"""
PARAMETERS = [f"${number}::{kind}" for number, kind in enumerate(TYPES, 1)]
# The arrays are subqueries to hide their lengths: Postgres would otherwise plan the statement anew for each batch.
APPEND_MANY = APPEND.format(rows=f"unnest({', '.join(f'(SELECT {one}[])' for one in PARAMETERS)})")
# For a lone act, the arrays would be a quarter of the statement's cost.
APPEND_ONE = APPEND.format(rows=f"(SELECT {', '.join(PARAMETERS)})")


class Row(NamedTuple):
    game: str
    number: int
    session: int | None
    touches_from: int | None
    marks_session: bool
    member: str | None
    idempotency_key: str | None
    fingerprint: bytes | None
    hash: bytes
    salt: bytes
    open: bytes
    sealed: bytes
    previous: bytes
    timeline: str | None


def row_of(
    game: str, entry: Entry, previous: bytes, fingerprint: bytes | None = None, timeline: str | None = None
) -> Row:
    act, link, ruled = entry.act, entry.link, ruled_in(entry.act)
    marks_session = isinstance(act.command, (StartSession, EndSession))
    about = (act.number, act.session, ruled.touches_from if ruled else None, marks_session, act.member)
    stored = (link.hash, link.salt, link.open, link.sealed)
    return Row(game, *about, entry.idempotency_key, fingerprint, *stored, previous, timeline)


async def insert(sql: Sql, rows: Sequence[Row]) -> list[bool]:
    """Whether each row went in."""
    if len(rows) == 1:
        return [bool(await sql.fetch(APPEND_ONE, *rows[0]))]
    # One order for every node, so that two batches cannot each wait for a row that the other holds.
    columns = zip(*sorted(rows, key=_game), strict=True)
    written = {(game, hash_) for game, hash_ in await sql.fetch(APPEND_MANY, *columns)}
    return [(row.game, row.hash) in written for row in rows]


def _game(row: Row) -> str:
    return row.game


async def insert_seeds(sql: Sql, game: str, seeds: Seeds) -> None:
    await sql.fetch("INSERT INTO seeds VALUES ($1, $2, $3, $4)", game, *seeds)


class Appender:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[tuple[Row, asyncio.Future[bool]]] = []
        self._writer: asyncio.Task[None] | None = None

    def append(self, row: Row) -> asyncio.Future[bool]:
        """True once the act is durable; False if it was left out."""
        written: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((row, written))
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_all())
        return written

    async def _write_all(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
                await self._write(batch)
        finally:
            self._writer = None

    async def _write(self, batch: Sequence[tuple[Row, asyncio.Future[bool]]]) -> None:
        try:
            results = await insert(self._database, [row for row, _ in batch])
        except Exception as error:
            if isinstance(error, asyncpg.PostgresError) and len(batch) > 1:
                # One row's error fails the whole statement, and must not cost the other games their acts.
                for one in batch:
                    await self._write([one])
                return
            for _, written in batch:
                if written.done():
                    continue
                if isinstance(error, asyncpg.ForeignKeyViolationError):
                    written.set_result(False)
                else:
                    written.set_exception(error)
            return
        for (_, written), result in zip(batch, results, strict=True):
            if not written.done():
                written.set_result(result)
