"""Tickets: read-only credentials that may travel in a URL. Only their hashes are stored."""

from collections.abc import Sequence
from typing import NamedTuple

from service.store.credentials import KEY_IS_LIVE, hashed, new_secret
from service.store.database import Sql

TICKET_PREFIX = "chr_"
IDLE_SECONDS = 3600
MOST_PER_MEMBER = 1000

# A ticket gets a spare minute and is renewed only once that has gone, so that most reads write nothing.
FRESH = f"now() + interval '{IDLE_SECONDS + 60} seconds'"
IS_DUE = f"expires < now() + interval '{IDLE_SECONDS} seconds'"


class Ticket(NamedTuple):
    game: str
    hash: bytes
    # The id of the API key that made it, if a key did.
    key: str | None
    member: str | None
    since: int | None


async def issue_ticket(sql: Sql, game: str, key: str | None, member: str | None, since: int | None) -> str:
    """Also drops the game's expired tickets, and this member's longest unused if they have too many."""
    secret = new_secret(TICKET_PREFIX)
    await sql.fetch(
        f"""WITH dropped AS (
                DELETE FROM tickets WHERE game = $1 AND (expires < now() OR hash IN (
                    SELECT hash FROM tickets WHERE game = $1 AND member IS NOT DISTINCT FROM $4
                    ORDER BY expires DESC OFFSET {MOST_PER_MEMBER - 1}
                ))
            )
            INSERT INTO tickets VALUES ($1, $2, $3, $4, $5, {FRESH})""",
        *Ticket(game, hashed(secret), key, member, since),
    )
    return secret


async def use_ticket(sql: Sql, secret: str) -> Ticket | None:
    rows = await sql.fetch(
        f"""SELECT {IS_DUE}, game, hash, key, member, since FROM tickets
            WHERE hash = $1 AND expires > now() AND {KEY_IS_LIVE}""",
        hashed(secret),
    )
    if not rows:
        return None
    is_due, *fields = rows[0]
    ticket = Ticket(*fields)
    if is_due:
        await renew_tickets(sql, [ticket.hash])
    return ticket


async def renew_tickets(sql: Sql, hashes: Sequence[bytes]) -> None:
    await sql.fetch(f"UPDATE tickets SET expires = {FRESH} WHERE hash = ANY($1::bytea[]) AND {IS_DUE}", hashes)
