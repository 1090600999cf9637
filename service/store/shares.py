"""Share links: a spectator's view of one game, with no seat. Only the hashes of their tokens are stored."""

import secrets
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from service.store.credentials import hashed, new_secret
from service.store.database import Sql

SHARE_PREFIX = "chs_"


class ShareToken(NamedTuple):
    game: str
    id: str
    member: None = None
    since: None = None


class ShareRow(NamedTuple):
    id: str
    member: str
    created: datetime


async def count_shares(sql: Sql, game: str) -> int:
    """Nobody else can add one until the transaction ends. The lock does not hold up play."""
    await sql.fetch("SELECT FROM games WHERE id = $1 FOR NO KEY UPDATE", game)
    return len(await shares_of(sql, game))


async def issue_share(sql: Sql, game: str, member: str) -> tuple[str, str]:
    """Make a share link, and give its id and token."""
    id_, token = secrets.token_hex(6), new_secret(SHARE_PREFIX)
    await sql.fetch("INSERT INTO shares VALUES ($1, $2, $3, $4)", game, id_, hashed(token), member)
    return id_, token


async def share_for(sql: Sql, secret: str) -> ShareToken | None:
    rows = await sql.fetch("SELECT game, id FROM shares WHERE hash = $1", hashed(secret))
    return ShareToken(*rows[0]) if rows else None


async def shares_of(sql: Sql, game: str) -> list[ShareRow]:
    rows = await sql.fetch("SELECT id, member, created FROM shares WHERE game = $1 ORDER BY created, id", game)
    return [ShareRow(*row) for row in rows]


async def live_shares_among(sql: Sql, shares: Collection[ShareToken]) -> set[ShareToken]:
    rows = await sql.fetch("SELECT game, id FROM shares WHERE game = ANY($1::text[])", [one.game for one in shares])
    return {ShareToken(*row) for row in rows}.intersection(shares)


async def delete_share(sql: Sql, game: str, id_: str) -> bool:
    return bool(await sql.fetch("DELETE FROM shares WHERE game = $1 AND id = $2 RETURNING id", game, id_))
