"""Reading one game's acts, snapshots and seeds."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterable, Sequence
from typing import NamedTuple

import asyncpg
import msgspec
import structlog

from events.act import Act
from events.chain import Link
from events.codec import encode
from events.erasure import Scrub
from events.rulings import REACH
from projections.showing.sessions import Session, sessions_in
from projections.showing.steps import Entry
from projections.table import Table
from service.rules.dice import Seeds
from service.rules.ruleset import AnyRuleset
from service.runtime.pacing import LONG_BYTES, aside, give_way
from service.store.database import Database, Sql

# The condition of two partial indexes, which Postgres uses only for a query that repeats it.
MENTIONS_ENTROPY = """(position('"entropy"' IN open) > 0 OR position('"entropy"' IN sealed) > 0)"""

log = structlog.get_logger()


class Head(NamedTuple):
    number: int
    hash: bytes


class GameLog:
    def __init__(self, sql: Sql, game: str, ruleset: AnyRuleset) -> None:
        self._sql = sql
        self._game = game
        self._ruleset = ruleset
        self._version = ruleset.projection.fold_version

    async def head(self) -> Head | None:
        rows = await self._sql.fetch(
            "SELECT number, hash FROM acts WHERE game = $1 ORDER BY number DESC LIMIT 1", self._game
        )
        return Head(*rows[0]) if rows else None

    async def hash_at(self, number: int) -> bytes | None:
        rows = await self._sql.fetch("SELECT hash FROM acts WHERE game = $1 AND number = $2", self._game, number)
        return rows[0][0] if rows else None

    async def entries(self, after: int, upto: int) -> Sequence[Entry]:
        rows = await self._sql.fetch(
            """SELECT open, sealed, salt, hash, kept_digest, kept_seal, idempotency_key FROM acts
               WHERE game = $1 AND number > $2 AND number <= $3 ORDER BY number""",
            self._game,
            after,
            upto,
        )
        links = [Link(*row[:-1]) for row in rows]
        acts = await self._read([link.whole for link in links])
        return [Entry(act, link, row[-1]) for act, link, row in zip(acts, links, rows, strict=True)]

    async def acts(self, after: int, upto: int) -> Sequence[Act]:
        return await self._read(await self._stored(after, upto))

    async def skim(self, spans: Iterable[tuple[int, int]]) -> AsyncGenerator[Sequence[Act], None]:
        """Postgres finds the next page while this one is read and folded."""
        fetches = (asyncio.create_task(self._stored(*span)) for span in spans)
        fetching = next(fetches, None)
        try:
            while fetching is not None:
                stored = await fetching
                # A transaction's one connection must be free for the reader's own queries.
                if (fetching := next(fetches, None)) and not isinstance(self._sql, Database):
                    await fetching
                yield await self._read(stored, self._ruleset.codec.skim_act)
        finally:
            if fetching is not None:
                await asyncio.gather(fetching, return_exceptions=True)

    async def _stored(self, after: int, upto: int) -> list[bytes]:
        rows = await self._sql.fetch(
            """SELECT coalesce(nullif(sealed, ''), open) FROM acts
               WHERE game = $1 AND number > $2 AND number <= $3 ORDER BY number""",
            self._game,
            after,
            upto,
        )
        return [row[0] for row in rows]

    async def rulings(self, after: int, as_of: int, reaching: int) -> Sequence[Act]:
        rows = await self._sql.fetch(
            """SELECT coalesce(nullif(sealed, ''), open) FROM acts
               WHERE game = $1 AND number > $2 AND number <= $3 AND touches_from <= $4 ORDER BY number""",
            self._game,
            after,
            min(as_of, reaching + REACH + 1),
            reaching,
        )
        return await self._read([row[0] for row in rows])

    async def sessions(self, as_of: int) -> dict[int, Session]:
        rows = await self._sql.fetch(
            """SELECT number, open, sealed FROM acts WHERE game = $1 AND marks_session AND number <= $2
               UNION ALL
               SELECT number, open, sealed FROM acts ruling
               WHERE game = $1 AND touches_from IS NOT NULL AND number <= $2 AND touches_from <= (
                   SELECT max(number) FROM acts WHERE game = $1 AND marks_session AND number < ruling.number)
               ORDER BY number""",
            self._game,
            as_of,
        )
        return sessions_in(await self._read([sealed or open_part for _, open_part, sealed in rows]))

    async def _read(self, stored: Sequence[bytes], read: Callable[[bytes], Act] | None = None) -> list[Act]:
        # Postgres may answer many readers in one turn of the loop. They should not all decode and fold in that turn.
        await give_way()
        long = max(map(len, stored), default=0) > LONG_BYTES
        return await aside(lambda: list(map(read or self._ruleset.codec.read_act, stored)), long=long)

    async def keyed(self, member: str | None, key: str) -> tuple[int, bytes | None] | None:
        """The number and fingerprint of the act that was played with this key. A scrubbed act has no fingerprint."""
        rows = await self._sql.fetch(
            "SELECT number, fingerprint FROM acts WHERE game = $1 AND member = $2 AND idempotency_key = $3",
            self._game,
            member,
            key,
        )
        return (rows[0][0], rows[0][1]) if rows else None

    async def has_entropy(self, member: str | None, entropy: str, after: int, upto: int) -> bool:
        return bool(
            await self._sql.fetch(
                f"""SELECT FROM acts WHERE game = $1 AND {MENTIONS_ENTROPY} AND chronicler_entropy(open, sealed) = $3
                    AND member = $2 AND number > $4 AND number <= $5 LIMIT 1""",
                self._game,
                member,
                entropy,
                after,
                upto,
            )
        )

    async def may_show_entropy(self, after: int, upto: int, *, every_seal: bool, member: str | None) -> list[int]:
        """The first acts that have the word in their open part, or in a sealed part that may be this reader's."""
        rows = await self._sql.fetch(
            f"""SELECT number FROM acts WHERE game = $1 AND {MENTIONS_ENTROPY} AND number > $2 AND number <= $3
                AND ($4 OR member = $5 OR position('"entropy"' IN open) > 0) ORDER BY number LIMIT 100""",
            self._game,
            after,
            upto,
            every_seal,
            member,
        )
        return [row[0] for row in rows]

    async def scrubs(self, upto: int) -> tuple[Scrub, ...]:
        rows = await self._sql.fetch(
            """SELECT number, encode(sha256(sha256(salt || sealed) || open), 'hex'), kept_seal IS NOT NULL FROM acts
               WHERE game = $1 AND kept_digest IS NOT NULL AND number <= $2 ORDER BY number""",
            self._game,
            upto,
        )
        return tuple([Scrub(*row) for row in rows])

    async def has_scrubs(self, upto: int, *, secret_too: bool) -> bool:
        return bool(
            await self._sql.fetch(
                """SELECT FROM acts WHERE game = $1 AND kept_digest IS NOT NULL AND number <= $2
                   AND ($3 OR kept_seal IS NULL) LIMIT 1""",
                self._game,
                upto,
                secret_too,
            )
        )

    async def erased_since(self, number: int) -> bool:
        return bool(await self._sql.fetch("SELECT FROM games WHERE id = $1 AND erased_at > $2", self._game, number))

    async def names(self) -> dict[str, str]:
        rows = await self._sql.fetch("SELECT member, name FROM people WHERE game = $1 AND name IS NOT NULL", self._game)
        return {row[0]: row[1] for row in rows}

    async def played_span(self, session: int) -> tuple[int, int] | None:
        """The first and last act that were played in a session, whatever rulings have made of it since."""
        ((first, last),) = await self._sql.fetch(
            "SELECT min(number), max(number) FROM acts WHERE game = $1 AND session = $2", self._game, session
        )
        return None if first is None else (first, last)

    async def seeds(self, act: int) -> Seeds | None:
        rows = await self._sql.fetch(
            "SELECT act, open, secret FROM seeds WHERE game = $1 AND act = $2", self._game, act
        )
        return Seeds(*rows[0]) if rows else None

    async def snapshot(self, upto: int, as_of: int) -> Table | None:
        rows = await self._sql.fetch(
            """SELECT state FROM snapshots s
               WHERE game = $1 AND fold_version = $2 AND number <= $3 AND (
                   SELECT min(touches_from) FROM acts
                   WHERE game = $1 AND touches_from IS NOT NULL
                     AND number > s.number AND number <= least($4, s.number + $5)
               ) <= s.number IS NOT TRUE
               ORDER BY number DESC LIMIT 1""",
            self._game,
            self._version,
            upto,
            as_of,
            REACH + 1,
        )
        kind: type[Table] = type(self._ruleset.projection.blank)
        try:
            return self._ruleset.codec.read(rows[0][0], kind) if rows else None
        except msgspec.DecodeError:
            # The log can stand in for any snapshot, only more slowly.
            log.warning("snapshot_unreadable", game=self._game, mend="chronicler rebuild")
            return None

    async def save_snapshot(self, table: Table, known_head: int = 0) -> None:
        """It is left out if text has been erased since its own act and `known_head`, as it may hold the words."""
        try:
            await self._sql.fetch(
                """INSERT INTO snapshots SELECT id, $2, $3, $4 FROM games WHERE id = $1 AND erased_at <= $5
                   FOR SHARE SKIP LOCKED ON CONFLICT DO NOTHING""",
                self._game,
                self._version,
                table.at,
                encode(table),
                max(table.at, known_head),
            )
        except asyncpg.ForeignKeyViolationError:
            return  # The game has just been erased.

    async def drop_snapshots(self) -> None:
        await self._sql.fetch("DELETE FROM snapshots WHERE game = $1", self._game)


async def heads_of(sql: Sql, games: Sequence[str]) -> dict[str, Head]:
    """A game that is gone has no head."""
    rows = await sql.fetch(
        """SELECT id, number, hash FROM unnest($1::text[]) AS id,
           LATERAL (SELECT number, hash FROM acts WHERE game = id ORDER BY number DESC LIMIT 1) AS head""",
        games,
    )
    return {game: Head(number, hash_) for game, number, hash_ in rows}
