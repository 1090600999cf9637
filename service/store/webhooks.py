"""Webhooks, as their application makes and reads them."""

from typing import NamedTuple

from service.store.credentials import KEY_IS_LIVE, Key
from service.store.database import Sql
from service.store.games import HEAD

COVERS_GAME = "games.application = webhooks.application AND (webhooks.game IS NULL OR webhooks.game = games.id)"
DELIVERED = """coalesce(
    (SELECT delivered FROM webhook_cursors WHERE game = games.id AND webhook = webhooks.id), games.inherited)"""


class WebhookRow(NamedTuple):
    id: str
    url: str
    game: str | None
    behind: int
    last_error: str | None
    disabled: bool


async def count_webhooks(sql: Sql, application: str) -> int:
    """Nobody else can add one until the transaction ends."""
    await sql.fetch("SELECT FROM applications WHERE id = $1 FOR NO KEY UPDATE", application)
    return int((await sql.fetch("SELECT count(*) FROM webhooks WHERE application = $1", application))[0][0])


async def insert_webhook(sql: Sql, id_: str, key: Key, game: str | None, url: str, secret: str) -> None:
    """Add a webhook. Its cursors start at each game's head, so earlier acts are not sent."""
    await sql.fetch(
        "INSERT INTO webhooks VALUES ($1, $2, $3, $4, $5, $6)", id_, key.application, key.id, game, url, secret
    )
    await sql.fetch(
        f"""INSERT INTO webhook_cursors SELECT games.id, webhooks.id, {HEAD} FROM webhooks JOIN games ON {COVERS_GAME}
            WHERE webhooks.id = $1 FOR KEY SHARE OF games""",
        id_,
    )


async def webhooks_of(sql: Sql, application: str, id_: str | None = None) -> list[WebhookRow]:
    rows = await sql.fetch(
        f"""SELECT id, url, game, (SELECT coalesce(sum({HEAD} - {DELIVERED}), 0) FROM games WHERE {COVERS_GAME}),
                   CASE WHEN {KEY_IS_LIVE} THEN last_error ELSE 'The API key that made it was revoked.' END,
                   disabled OR NOT {KEY_IS_LIVE}
            FROM webhooks WHERE application = $1 AND id = coalesce($2, id) ORDER BY created, id""",
        application,
        id_,
    )
    return [WebhookRow(*row) for row in rows]


async def delete_webhook(sql: Sql, application: str, id_: str) -> bool:
    return bool(
        await sql.fetch("DELETE FROM webhooks WHERE application = $1 AND id = $2 RETURNING id", application, id_)
    )
