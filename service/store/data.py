"""Clients' data. A deleted entry leaves its key behind for a while, so that a listener who was away learns of it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from service.store.database import Sql

COLUMNS = "key, value, etag, is_public, player, bytes"
MOST_DELETIONS = 10_000
# No key holds this character, and it sorts after all that one may.
PAST_ANY_KEY = "~"


class EntryRow(NamedTuple):
    key: str
    value: bytes | None = None
    etag: str | None = None
    is_public: bool = False
    player: str | None = None
    bytes: int = 0

    def is_seen(self, of_gm: bool) -> bool:
        return self.value is not None and (self.is_public or of_gm)


class Versions(NamedTuple):
    epoch: str = ""
    version: int = 0
    public_version: int = 0


async def hold_data(sql: Sql, game: str) -> int:
    """Lock the game's data against other writers until the transaction ends. Returns the bytes that it holds."""
    rows = await sql.fetch(
        """INSERT INTO data_totals (game) VALUES ($1)
           ON CONFLICT (game) DO UPDATE SET bytes = data_totals.bytes RETURNING bytes""",
        game,
    )
    return int(rows[0][0])


async def bytes_of_player(sql: Sql, game: str, player: str) -> int:
    query = "SELECT coalesce(sum(bytes), 0) FROM data_entries WHERE game = $1 AND player = $2"
    return int((await sql.fetch(query, game, player))[0][0])


async def entry_row(sql: Sql, game: str, key: str) -> EntryRow | None:
    """The key's row. That of a deleted entry has no value."""
    rows = await sql.fetch(f"SELECT {COLUMNS} FROM data_entries WHERE game = $1 AND key = $2", game, key)
    return EntryRow(*rows[0]) if rows else None


async def entries_after(sql: Sql, game: str, prefix: str, after: str, limit: int, *, of_gm: bool) -> list[EntryRow]:
    rows = await sql.fetch(
        f"""SELECT {COLUMNS} FROM data_entries
            WHERE game = $1 AND key >= $2 AND key < $3 AND key > $4 AND value IS NOT NULL AND (is_public OR $5)
            ORDER BY key LIMIT $6""",
        *(game, prefix, prefix + PAST_ANY_KEY, after, of_gm, limit),
    )
    return [EntryRow(*row) for row in rows]


async def save_entry(sql: Sql, game: str, new: EntryRow, old: EntryRow | None) -> None:
    """Call `hold_data` first."""
    is_public_change = new.is_public or bool(old and old.is_public)
    await sql.fetch(
        f"""WITH totals AS (
                UPDATE data_totals SET version = version + 1, public_version = public_version + $8::bool::int,
                                       bytes = bytes + $9, deletions = deletions + $10
                WHERE game = $1 RETURNING version, public_version
            )
            INSERT INTO data_entries (game, {COLUMNS}, version, public_version)
            SELECT $1, $2, $3, $4, $5, $6, $7, version, CASE WHEN $8 THEN public_version END FROM totals
            ON CONFLICT (game, key) DO UPDATE SET ({COLUMNS}, version, public_version) = (
                $2, $3, $4, $5, $6, $7, excluded.version,
                coalesce(excluded.public_version, data_entries.public_version))""",
        *(game, *new, is_public_change),
        new.bytes - (old.bytes if old else 0),
        -1 if old and old.value is None else 0,
    )


async def delete_entries(sql: Sql, game: str, first: str, last: str) -> int:
    """Delete the entries from key `first` to `last` inclusive, and count them. Call `hold_data` first."""
    # Written as an upsert, which finds each row by its key. An UPDATE's join is quadratic on rows never analysed.
    rows = await sql.fetch(
        """WITH gone AS (
               SELECT key, bytes, is_public, row_number() OVER (ORDER BY key) AS nth,
                      count(*) FILTER (WHERE is_public) OVER (ORDER BY key) AS public_nth
               FROM data_entries WHERE game = $1 AND key BETWEEN $2 AND $3 AND value IS NOT NULL
           ), emptied AS (
               INSERT INTO data_entries (game, key, is_public, bytes, version, public_version)
               SELECT $1, key, false, 0, version + nth, CASE WHEN is_public THEN public_version + public_nth END
               FROM gone, data_totals WHERE game = $1
               ON CONFLICT (game, key) DO UPDATE SET
                   value = NULL, etag = NULL, is_public = false, player = NULL, bytes = 0, version = excluded.version,
                   public_version = coalesce(excluded.public_version, data_entries.public_version)
           )
           UPDATE data_totals SET version = version + entries, public_version = public_version + public_entries,
                                  bytes = bytes - freed, deletions = deletions + entries
           FROM (SELECT count(*), max(public_nth), sum(bytes) FROM gone) AS sums (entries, public_entries, freed)
           WHERE game = $1 AND entries > 0 RETURNING entries, deletions""",
        *(game, first, last),
    )
    deleted, deletions = rows[0] if rows else (0, 0)
    if deletions > MOST_DELETIONS:
        await _forget_old_deletions(sql, game)
    return int(deleted)


async def _forget_old_deletions(sql: Sql, game: str) -> None:
    await sql.fetch(
        """WITH forgotten AS (
               DELETE FROM data_entries WHERE game = $1 AND value IS NULL AND version <= (
                   SELECT version FROM data_entries WHERE game = $1 AND value IS NULL
                   ORDER BY version DESC OFFSET $2 LIMIT 1))
           UPDATE data_totals SET epoch = DEFAULT, deletions = $2 WHERE game = $1""",
        game,
        MOST_DELETIONS // 2,
    )


async def changes_after(
    sql: Sql, game: str, after: int, limit: int, *, of_gm: bool
) -> tuple[str, Sequence[tuple[int, EntryRow]]]:
    """The epoch, and the entries that changed after a version with the version of each, as of one moment."""
    version = "version" if of_gm else "public_version"
    rows = await sql.fetch(
        f"""SELECT epoch, entry.* FROM data_totals LEFT JOIN (
                SELECT {version} AS place, {COLUMNS} FROM data_entries
                WHERE game = $1 AND {version} > $2 ORDER BY {version} LIMIT $3
            ) AS entry ON true WHERE game = $1 ORDER BY place""",
        *(game, after, limit),
    )
    return rows[0][0] if rows else "", [(place, EntryRow(*row)) for _, place, *row in rows if place is not None]


async def versions_of(sql: Sql, games: Collection[str]) -> dict[str, Versions]:
    query = "SELECT game, epoch, version, public_version FROM data_totals WHERE game = ANY($1::text[])"
    return {game: Versions(*rest) for game, *rest in await sql.fetch(query, list(games))}


async def copy_data(sql: Sql, source: str, game: str) -> None:
    await sql.fetch(
        f"""WITH copied AS (
                INSERT INTO data_entries (game, {COLUMNS}, version, public_version)
                SELECT $2, {COLUMNS}, version, CASE WHEN is_public THEN public_version END
                FROM data_entries WHERE game = $1 AND value IS NOT NULL
            )
            INSERT INTO data_totals (game, version, public_version, bytes)
            SELECT $2, version, public_version, bytes FROM data_totals WHERE game = $1""",
        source,
        game,
    )


async def begin_new_epochs(sql: Sql) -> None:
    """Make every listener start again. A restore needs this, since version numbers will be reused."""
    await sql.fetch("UPDATE data_totals SET epoch = DEFAULT")
