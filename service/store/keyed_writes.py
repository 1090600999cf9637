"""What came of the writes that had an idempotency key, other than those whose key is in an act or a game."""

from service.store.database import Sql

IS_KEPT = "created > now() - interval '24 hours'"
MOST_GUESSES = 100


async def save_write(
    sql: Sql, id_: bytes, game: str | None, fingerprint: bytes, outcome: bytes, ended: bytes | None
) -> bool:
    """False if its key is taken. Also drops a few that have expired."""
    await sql.fetch(
        f"""DELETE FROM keyed_writes WHERE NOT {IS_KEPT} AND (id = $1 OR id = ANY(ARRAY(
                SELECT id FROM keyed_writes WHERE NOT {IS_KEPT} ORDER BY created LIMIT 10 FOR UPDATE SKIP LOCKED)))""",
        id_,
    )
    query = "INSERT INTO keyed_writes VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING RETURNING id"
    return bool(await sql.fetch(query, id_, game, fingerprint, outcome, ended))


async def earlier_write(sql: Sql, id_: bytes) -> tuple[bytes, bytes] | None:
    """The first request's fingerprint and outcome.

    The query is an UPDATE so that it waits for the standbys, which the first request's commit may not have reached.
    """
    rows = await sql.fetch(
        f"""UPDATE keyed_writes SET guesses = guesses WHERE id = $1 AND {IS_KEPT} AND guesses < {MOST_GUESSES}
            RETURNING fingerprint, outcome""",
        id_,
    )
    return (rows[0][0], rows[0][1]) if rows else None


async def count_guess(sql: Sql, ended: bytes) -> None:
    await sql.fetch(
        f"UPDATE keyed_writes SET guesses = guesses + 1 WHERE ended = $1 AND guesses < {MOST_GUESSES}", ended
    )
