"""Webhooks.

Each act is sent as it is played, signed by Standard Webhooks 1.0: `{"type": "act.played", "timestamp", "data": {"game",
"external_id", "act"}}`, with the act and its `patch` as a spectator sees them.
"""

from types import NoneType

from api.http.call import Call
from api.http.operations import operation
from events.messages import Record
from events.reading import shape
from service.webhooks import subscriptions
from service.webhooks.subscriptions import IssuedWebhook, NewWebhook, Webhook


class WebhookList(Record, frozen=True):
    """An application's webhooks, oldest first."""

    webhooks: list[Webhook]


@operation("POST", "/v1/webhooks", status=201, body=NewWebhook, key_only=True, headers=("Idempotency-Key",))
async def create_webhook(call: Call) -> IssuedWebhook:
    """Make a webhook.

    Takes an API key. Every act that is played from now on arrives at least once, in order within its game.
    """
    key, body = await call.key(), await call.json()
    node, write = call.node, call.write("", body, of_head=False)
    work = subscriptions.subscribe(node.database, key, shape(body, NewWebhook), node.settings.webhook_allow, write)
    issued = await write.once(work, IssuedWebhook)
    node.webhooks.hurry()
    return issued


@operation("GET", "/v1/webhooks", key_only=True)
async def list_webhooks(call: Call) -> WebhookList:
    """List the application's webhooks.

    Takes an API key.
    """
    return WebhookList(await subscriptions.webhooks_of(call.node.database, await call.key()))


@operation("GET", "/v1/webhooks/{webhook}", key_only=True)
async def get_webhook(call: Call, webhook: str) -> Webhook:
    """See how a webhook is doing.

    Takes an API key.
    """
    return await subscriptions.webhook_named(call.node.database, await call.key(), webhook)


@operation("DELETE", "/v1/webhooks/{webhook}", status=204, key_only=True, headers=("Idempotency-Key",))
async def delete_webhook(call: Call, webhook: str) -> None:
    """Delete a webhook.

    Takes an API key. What it had yet to deliver is dropped.
    """
    key, write = await call.key(), call.write("", of_head=False)
    await call.require_no_fields()
    await write.once(subscriptions.unsubscribe(call.node.database, key, webhook, write), NoneType)
    call.node.webhooks.hurry()
