"""Receipts.

The host's signed word for a game's history, to hold against any later export.
"""

from typing import Annotated

from msgspec import Meta

from api.http.call import Call
from api.http.operations import Viewing, operation
from events.refusals import NotFound
from events.words import ActNumber
from service.audit.receipts import Claim, PublicKeys, Receipt, public_keys, signed
from service.store.signing_keys import signing_keys


class ReceiptQuery(Viewing, frozen=True, kw_only=True):
    at: Annotated[ActNumber | None, Meta(description="The act to vouch for. By default, the latest.")] = None


@operation("GET", "/v1/games/{game}/receipt")
async def get_receipt(call: Call, game: str, query: ReceiptQuery) -> Receipt:
    """Get a signed receipt for an act, and so for all before it.

    `chronicler verify --receipt` fails on any export that lacks that act, or has another in its place.
    """
    visitor = await call.visitor(game, query.seeing_as)
    # Sign nothing past the confirmed head, since a failover could still lose a later act.
    position = await visitor.game.current()
    visitor.viewer(position.table)
    head = position.table.at
    number = query.at or head
    hash_ = await visitor.game.log.hash_at(number) if number < head else position.hash
    if number > head or hash_ is None:
        raise NotFound("no_such_act", f"There is no act {number}. The latest is {head}.")
    return signed(Claim(visitor.game.id, number, hash_.hex()), (await signing_keys(call.node.database))[0])


@operation("GET", "/.well-known/jwks.json", public=True)
async def get_public_keys(call: Call) -> PublicKeys:
    """Get the keys that sign receipts.

    Save them with your first receipt: a host that has cheated could publish others later.
    """
    return public_keys(await signing_keys(call.node.database))
