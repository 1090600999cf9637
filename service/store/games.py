"""The list of games."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import NamedTuple

from service.store.database import Sql

COLUMNS = "id, application, ruleset, name, external_id, created, inherited"
HEAD = "(SELECT max(number) FROM acts WHERE acts.game = games.id)"
CHANGED = """greatest(renamed, (
    SELECT (convert_from(open, 'UTF8')::json ->> 'time')::timestamptz FROM acts
    WHERE acts.game = games.id ORDER BY number DESC LIMIT 1))"""


class GameRow(NamedTuple):
    id: str
    application: str
    ruleset: str
    name: str
    external_id: str | None
    created: datetime
    inherited: int = 0


async def insert_game(sql: Sql, game: GameRow, key: str | None = None, fingerprint: bytes | None = None) -> bool:
    """False if the application has used this idempotency key before."""
    rows = await sql.fetch(
        f"""INSERT INTO games ({COLUMNS}, idempotency_key, fingerprint) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
            ON CONFLICT (application, idempotency_key) DO NOTHING RETURNING id""",
        *game,
        key,
        fingerprint,
    )
    return bool(rows)


async def game_row(sql: Sql, game: str) -> GameRow | None:
    rows = await sql.fetch(f"SELECT {COLUMNS} FROM games WHERE id = $1", game)
    return GameRow(*rows[0]) if rows else None


async def keyed_game(sql: Sql, application: str, key: str) -> tuple[str, bytes] | None:
    """The id and fingerprint of the game that was created with this idempotency key."""
    rows = await sql.fetch(
        "SELECT id, fingerprint FROM games WHERE application = $1 AND idempotency_key = $2", application, key
    )
    return (rows[0][0], rows[0][1]) if rows else None


async def all_games(sql: Sql) -> list[GameRow]:
    return [GameRow(*row) for row in await sql.fetch(f"SELECT {COLUMNS} FROM games ORDER BY created, id")]


async def games_after(
    sql: Sql,
    application: str,
    after: tuple[datetime, str],
    limit: int,
    external_id: str | None,
    changed_since: datetime | None,
) -> list[tuple[GameRow, int]]:
    """An application's games with their heads, oldest first. `after` is a game's `created` and id."""
    # An act's time is cut to the millisecond, so the time that it is compared with must be too.
    rows = await sql.fetch(
        f"""SELECT {HEAD}, {COLUMNS} FROM games
            WHERE application = $1 AND (created, id) > ($2, $3) {"AND external_id = $6" if external_id else ""}
              AND ($5::timestamptz IS NULL OR {CHANGED} >= date_trunc('milliseconds', $5))
            ORDER BY created, id LIMIT $4""",
        application,
        *after,
        limit,
        changed_since,
        *([external_id] if external_id else []),
    )
    return [(GameRow(*fields), head) for head, *fields in rows]


async def rename_game(sql: Sql, game: str, names: Mapping[str, str | None], now: datetime) -> None:
    """`names` holds a `name`, an `external_id` or both."""
    await sql.fetch(
        """UPDATE games SET name = coalesce($2, name), renamed = $5,
               external_id = CASE WHEN $4 THEN $3 ELSE external_id END WHERE id = $1""",
        game,
        names.get("name"),
        names.get("external_id"),
        "external_id" in names,
        now,
    )


async def external_ids_of(sql: Sql, games: Collection[str]) -> dict[str, str | None]:
    rows = await sql.fetch("SELECT id, external_id FROM games WHERE id = ANY($1::text[])", list(games))
    return {row[0]: row[1] for row in rows}


async def keep_game(sql: Sql, game: str) -> bool:
    """Whether the game exists. If it does, it cannot be erased until the transaction ends."""
    return bool(await sql.fetch("SELECT FROM games WHERE id = $1 FOR KEY SHARE", game))


async def held_head(sql: Sql, game: str) -> int | None:
    """The number of the latest act. No other is appended until the transaction ends."""
    await sql.fetch("SELECT FROM games WHERE id = $1 FOR UPDATE", game)
    ((head,),) = await sql.fetch("SELECT max(number) FROM acts WHERE game = $1", game)
    return int(head) if head else None


async def heads_by_application(
    sql: Sql, applications: Collection[str], games: Collection[str] | None
) -> dict[str, dict[str, int]]:
    """The heads of all of these applications' games, or only of those among `games`."""
    rows = await sql.fetch(
        f"""SELECT application, id, {HEAD} FROM games
            WHERE application = ANY($1::text[]) {"" if games is None else "AND id = ANY($2::text[])"}
            ORDER BY created, id""",
        list(applications),
        *([] if games is None else [list(games)]),
    )
    heads: dict[str, dict[str, int]] = {}
    for application, game, head in rows:
        heads.setdefault(application, {})[game] = head
    return heads


async def delete_game(sql: Sql, game: str) -> None:
    await sql.fetch("DELETE FROM games WHERE id = $1", game)
