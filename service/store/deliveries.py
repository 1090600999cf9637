"""Which node delivers each webhook, and how far it has come.

A lease is a row's columns, not a lock of the session, so that it works behind a pooler.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from service.store.credentials import KEY_IS_LIVE
from service.store.database import Sql
from service.store.log import Head
from service.store.webhooks import COVERS_GAME, DELIVERED

LEASE_SECONDS = 8
LEASE_ENDS = f"now() + interval '{LEASE_SECONDS} seconds'"
IS_ACTIVE = f"NOT disabled AND {KEY_IS_LIVE}"
IS_VACANT = f"lease_ends < now() AND {IS_ACTIVE}"
PATIENCE = "interval '3 days'"


class Lease(NamedTuple):
    # Made anew each time that a node takes the webhook.
    token: str
    webhook: str
    application: str
    game: str | None
    url: str
    secret: str


class Report(NamedTuple):
    """What has happened to a webhook since its lease was last renewed."""

    lease: str
    succeeded: bool
    # The latest failure, while any game's next act is failing.
    error: str | None
    gone: bool


async def take_vacant(sql: Sql) -> list[Lease]:
    # Asked first, so that a node with nothing to take writes nothing.
    if not await sql.fetch(f"SELECT FROM webhooks WHERE {IS_VACANT} LIMIT 1"):
        return []
    rows = await sql.fetch(
        f"""UPDATE webhooks SET lease = gen_random_uuid(), lease_ends = {LEASE_ENDS}
            WHERE id = ANY(ARRAY(SELECT id FROM webhooks WHERE {IS_VACANT} FOR NO KEY UPDATE SKIP LOCKED))
            RETURNING lease, id, application, game, url, secret"""
    )
    return [Lease(*row) for row in rows]


async def leases_held(sql: Sql, leases: Collection[Lease]) -> set[str]:
    query = f"SELECT lease FROM webhooks WHERE id = ANY($1::text[]) AND {IS_ACTIVE}"
    return {row[0] for row in await sql.fetch(query, [lease.webhook for lease in leases])}


async def renew(sql: Sql, reports: Collection[Report]) -> set[str]:
    """Store each report, and give the leases that are still held. Only a success resets the time spent failing."""
    rows = await sql.fetch(
        f"""UPDATE webhooks SET lease_ends = {LEASE_ENDS},
                last_error = CASE WHEN succeeded THEN error ELSE coalesce(error, last_error) END,
                failing_since = CASE WHEN succeeded THEN NULL WHEN error IS NULL THEN failing_since
                                     ELSE coalesce(failing_since, now()) END,
                disabled = gone OR (error IS NOT NULL AND NOT succeeded AND failing_since < now() - {PATIENCE}) IS TRUE
            FROM unnest($1::text[], $2::bool[], $3::text[], $4::bool[]) AS report (token, succeeded, error, gone)
            WHERE lease = token AND {IS_ACTIVE} RETURNING lease, disabled""",
        *zip(*reports, strict=True),
    )
    return {lease for lease, disabled in rows if not disabled}


async def release(sql: Sql, leases: Collection[str]) -> None:
    await sql.fetch(
        "UPDATE webhooks SET lease = NULL, lease_ends = DEFAULT WHERE lease = ANY($1::text[])", list(leases)
    )


async def release_all(sql: Sql) -> None:
    """After a restore: end every lease, so that nodes start from the restored cursors, and forget past failures."""
    await sql.fetch("UPDATE webhooks SET lease = NULL, lease_ends = DEFAULT, failing_since = NULL")


async def cursors_of(sql: Sql, webhook: str, games: Collection[str]) -> dict[str, int]:
    """The last act that was delivered, or that need not be, of each of these games that is still there."""
    rows = await sql.fetch(
        f"""SELECT games.id, {DELIVERED} FROM webhooks JOIN games ON {COVERS_GAME}
            WHERE webhooks.id = $1 AND games.id = ANY($2::text[])""",
        webhook,
        list(games),
    )
    return {row[0]: row[1] for row in rows}


async def save_cursors(sql: Sql, cursors: Mapping[tuple[str, str], Head]) -> set[tuple[str, str]]:
    """Save cursors, keyed by lease and game. Returns those to try again later, because their game is locked.

    A cursor is saved only if its act still has the same hash, so it never skips an act that has since taken that
    number.
    """
    rows = await sql.fetch(
        """WITH new AS (
               SELECT * FROM unnest($1::text[], $2::text[], $3::int[], $4::bytea[]) AS new (token, game, number, hash)
           ), free AS (
               SELECT id FROM games WHERE id = ANY($2) FOR KEY SHARE SKIP LOCKED
           ), held AS (
               SELECT id, lease FROM webhooks WHERE lease = ANY($1) FOR KEY SHARE SKIP LOCKED
           ), saved AS (
               INSERT INTO webhook_cursors
               SELECT new.game, held.id, new.number FROM new JOIN held ON lease = token JOIN free ON free.id = new.game
               WHERE new.hash = (SELECT hash FROM acts WHERE game = new.game AND number = new.number)
               ON CONFLICT (game, webhook) DO UPDATE SET delivered = excluded.delivered
           )
           SELECT token, game FROM new JOIN games ON games.id = game WHERE game NOT IN (SELECT id FROM free)""",
        *zip(*((*place, *head) for place, head in cursors.items()), strict=True),
    )
    return {(lease, game) for lease, game in rows}
