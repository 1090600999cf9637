"""API keys and member tokens. Only their hashes are stored."""

import secrets
from collections.abc import Sequence
from datetime import datetime
from hashlib import sha256
from typing import NamedTuple

from service.store.database import Sql

DEFAULT_APPLICATION = "default"
KEY_ID_BYTES = 6
KEY_PREFIX = "chk_"
TOKEN_PREFIX = "cht_"

# For a table whose `key` column names the API key, if any, that made the row.
KEY_IS_LIVE = "NOT EXISTS (SELECT FROM api_keys WHERE api_keys.id = key AND revoked IS NOT NULL)"


class Key(NamedTuple):
    id: str
    application: str


class KeyRow(NamedTuple):
    id: str
    application: str
    label: str
    created: datetime
    revoked: datetime | None


class Token(NamedTuple):
    game: str
    member: str
    since: int


def new_secret(prefix: str) -> str:
    return prefix + secrets.token_hex(24)


def hashed(secret: str) -> bytes:
    return sha256(secret.encode()).digest()


async def add_key(sql: Sql, application: str, secret: str, label: str) -> None:
    """Makes the application if it is new. A key that is already known stays as it is, even if revoked."""
    await sql.fetch("INSERT INTO applications (id) VALUES ($1) ON CONFLICT DO NOTHING", application)
    await sql.fetch(
        "INSERT INTO api_keys (id, application, hash, label) VALUES ($1, $2, $3, $4) ON CONFLICT (hash) DO NOTHING",
        secrets.token_hex(KEY_ID_BYTES),
        application,
        hashed(secret),
        label,
    )


async def add_first_key(sql: Sql, secret: str) -> bool:
    """Make the default application with this key, unless it exists. If nodes start together, only one succeeds."""
    if made := await sql.fetch(
        "INSERT INTO applications (id) VALUES ($1) ON CONFLICT DO NOTHING RETURNING id", DEFAULT_APPLICATION
    ):
        await add_key(sql, DEFAULT_APPLICATION, secret, "first start")
    return bool(made)


async def live_key(sql: Sql, secret: str) -> Key | None:
    rows = await sql.fetch("SELECT id, application FROM api_keys WHERE hash = $1 AND revoked IS NULL", hashed(secret))
    return Key(*rows[0]) if rows else None


async def live_keys_among(sql: Sql, ids: Sequence[str]) -> set[str]:
    rows = await sql.fetch("SELECT id FROM api_keys WHERE id = ANY($1::text[]) AND revoked IS NULL", ids)
    return {row[0] for row in rows}


async def all_keys(sql: Sql) -> list[KeyRow]:
    rows = await sql.fetch("SELECT id, application, label, created, revoked FROM api_keys ORDER BY 2, 4, 1")
    return [KeyRow(*row) for row in rows]


async def revoke_key(sql: Sql, id_or_secret: str) -> Key | None:
    rows = await sql.fetch(
        "UPDATE api_keys SET revoked = coalesce(revoked, now()) WHERE id = $1 OR hash = $2 RETURNING id, application",
        # A secret is never sent to Postgres, whose log may quote a statement's arguments.
        id_or_secret if len(id_or_secret) == 2 * KEY_ID_BYTES else None,
        hashed(id_or_secret),
    )
    return Key(*rows[0]) if rows else None


async def issue_token(sql: Sql, token: Token) -> str:
    secret = new_secret(TOKEN_PREFIX)
    await sql.fetch("INSERT INTO tokens (game, member, since, hash) VALUES ($1, $2, $3, $4)", *token, hashed(secret))
    return secret


async def token_for(sql: Sql, secret: str) -> Token | None:
    rows = await sql.fetch("SELECT game, member, since FROM tokens WHERE hash = $1", hashed(secret))
    return Token(*rows[0]) if rows else None
