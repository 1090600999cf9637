"""Making, reading and deleting an application's webhooks."""

import secrets
from base64 import b64encode
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from events.messages import Record
from events.refusals import NotFound, Refusal
from events.words import Name
from service.access.writes import Write
from service.live.cache import no_such_game
from service.store import webhooks as stored
from service.store.credentials import Key
from service.store.database import Database
from service.store.games import game_row
from service.webhooks.addresses import require_reachable

MAX_WEBHOOKS = 20
MAX_URL = 2000


class NewWebhook(Record, frozen=True):
    """Where to send acts."""

    url: Annotated[str, Meta(max_length=MAX_URL, description="A public http or https address.")]
    game: Annotated[Name | None, Meta(description="Only this game's acts. By default, those of every game.")] = None


class IssuedWebhook(Record, frozen=True):
    """A webhook's id, and the secret that signs its deliveries, which is shown only this once."""

    id: str
    secret: str


class Webhook(Record, frozen=True):
    """A webhook, and how its deliveries are going."""

    id: str
    url: str
    game: str | None
    behind: Annotated[int, Meta(description="How many acts have yet to be delivered.")]
    last_error: Annotated[str | None, Meta(description="Why it is failing or disabled. Null once it has recovered.")]
    disabled: Annotated[bool, Meta(description="Nothing more will be sent. Delete it, and make another.")]


async def subscribe(
    database: Database, key: Key, new: NewWebhook, allowed: Sequence[str], write: Write
) -> IssuedWebhook:
    if new.game is not None:
        row = await game_row(database, new.game)
        if row is None or row.application != key.application:
            raise no_such_game()
    await require_reachable(new.url, allowed)
    issued = IssuedWebhook(secrets.token_hex(8), f"whsec_{b64encode(secrets.token_bytes(32)).decode()}")
    async with database.brief_transaction() as sql:
        if await stored.count_webhooks(sql, key.application) >= MAX_WEBHOOKS:
            raise Refusal("too_many_webhooks", f"An application has at most {MAX_WEBHOOKS} webhooks. Delete one first.")
        await stored.insert_webhook(sql, issued.id, key, new.game, new.url, issued.secret)
        await write.record(sql, new.game, issued)
    return issued


async def webhooks_of(database: Database, key: Key) -> list[Webhook]:
    return [Webhook(*row) for row in await stored.webhooks_of(database, key.application)]


async def webhook_named(database: Database, key: Key, id_: str) -> Webhook:
    if not (rows := await stored.webhooks_of(database, key.application, id_)):
        raise _no_such_webhook()
    return Webhook(*rows[0])


async def unsubscribe(database: Database, key: Key, id_: str, write: Write) -> None:
    async with database.brief_transaction() as sql:
        if not await stored.delete_webhook(sql, key.application, id_):
            raise _no_such_webhook()
        await write.record(sql, None)


def _no_such_webhook() -> NotFound:
    return NotFound("unknown_webhook", "This application has no such webhook.")
