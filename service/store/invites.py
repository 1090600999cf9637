"""Invites that are waiting to be used. Only the hashes of their codes are stored."""

from datetime import datetime
from typing import NamedTuple

from service.store.credentials import KEY_IS_LIVE, hashed, new_secret
from service.store.database import Sql

INVITE_PREFIX = "chi_"
COLUMNS = "game, id, key, host, host_since, member, since, role, name, external_id, expires"
IS_OPEN = f"expires > now() AND {KEY_IS_LIVE}"


class InviteRow(NamedTuple):
    game: str
    id: str
    # The id of the API key that made it, if a key did.
    key: str | None
    # The GM who made it, and their seat's `since` then.
    host: str
    host_since: int
    member: str
    # None if the invite is to a new seat.
    since: int | None
    role: str
    name: str | None
    external_id: str | None
    expires: datetime


async def issue_invite(sql: Sql, invite: InviteRow) -> str:
    code = new_secret(INVITE_PREFIX)
    await sql.fetch(
        f"INSERT INTO invites ({COLUMNS}, hash) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
        *invite,
        hashed(code),
    )
    return code


async def invite_for(sql: Sql, code: str) -> InviteRow | None:
    rows = await sql.fetch(f"SELECT {COLUMNS} FROM invites WHERE hash = $1 AND {IS_OPEN}", hashed(code))
    return InviteRow(*rows[0]) if rows else None


async def invites_of(sql: Sql, game: str) -> list[InviteRow]:
    rows = await sql.fetch(f"SELECT {COLUMNS} FROM invites WHERE game = $1 AND {IS_OPEN} ORDER BY created, id", game)
    return [InviteRow(*row) for row in rows]


async def take_invite(sql: Sql, game: str, id_: str) -> bool:
    """Use up an invite. If several requests try at once, only one gets True."""
    return bool(
        await sql.fetch(f"DELETE FROM invites WHERE game = $1 AND id = $2 AND {IS_OPEN} RETURNING id", game, id_)
    )


async def drop_closed_invites(sql: Sql, game: str) -> None:
    await sql.fetch(f"DELETE FROM invites WHERE game = $1 AND NOT ({IS_OPEN})", game)


async def drop_invites_about(sql: Sql, game: str, member: str) -> None:
    """Call when a seat is taken or changes role. Otherwise its invites would work again if it changed back."""
    await sql.fetch("DELETE FROM invites WHERE game = $1 AND $2 IN (member, host)", game, member)


async def drop_invites_to(sql: Sql, game: str, member: str, external_id: str | None) -> bool:
    query = "DELETE FROM invites WHERE game = $1 AND (member = $2 OR external_id = $3) RETURNING id"
    return bool(await sql.fetch(query, game, member, external_id))
