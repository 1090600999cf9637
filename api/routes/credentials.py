"""Credentials."""

from api.http.call import Call
from api.http.operations import CONDITIONAL, operation
from service.games.identity import Identity, IssuedTicket, identity_of, ticket_for
from service.store.credentials import Key


@operation("GET", "/v1/me")
async def get_me(call: Call) -> Identity:
    """Find out who a credential is.

    A token alone is enough to find its game.
    """
    credential, access = await call.credential(), call.node.access
    if isinstance(credential, Key):
        return Identity("key", (await access.admit_key(credential)).application)
    return await identity_of(call.node, await access.visit(credential, credential.game, None, None))


@operation("POST", "/v1/games/{game}/tickets", status=201, headers=CONDITIONAL)
async def create_ticket(call: Call, game: str) -> IssuedTicket:
    """Make a ticket, for a client that cannot send headers.

    Add `?ticket=` to this game's stream, or to any other read of it, to see what you would see. It ends with the
    key, token or seat that made it.
    """
    visitor, write = await call.bodiless_visitor(game), call.write(game)
    return await write.once(ticket_for(call.node, visitor, write), IssuedTicket)
