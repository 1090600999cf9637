"""Invites."""

from types import NoneType

from api.http.call import Call
from api.http.operations import CONDITIONAL, operation
from events.messages import Record
from events.reading import shape
from service.games import invites
from service.games.invites import Invite, IssuedInvite, Joined, NewInvite, Redemption


class InviteList(Record, frozen=True):
    """The invites that can still be used, oldest first."""

    invites: list[Invite]


@operation("POST", "/v1/games/{game}/invites", status=201, body=NewInvite, headers=CONDITIONAL)
async def create_invite(call: Call, game: str) -> IssuedInvite:
    """GM: invite someone.

    The code works once, and `/#invite=<code>` redeems it in the console. An invite that names someone who is
    already a member gives them a new token, and ends their old ones.
    """
    visitor, body = await call.visitor(game), await call.json()
    return await invites.invite(call.node, visitor, shape(body, NewInvite), call.write(game, body))


@operation("GET", "/v1/games/{game}/invites")
async def list_invites(call: Call, game: str) -> InviteList:
    """GM: list the open invites."""
    return InviteList(await invites.open_invites(call.node, await call.visitor(game)))


@operation("DELETE", "/v1/games/{game}/invites/{invite}", status=204, headers=CONDITIONAL)
async def revoke_invite(call: Call, game: str, invite: str) -> None:
    """GM: revoke an invite, by its id."""
    visitor, write = await call.bodiless_visitor(game), call.write(game)
    await write.once(invites.revoke(call.node, visitor, invite, write), NoneType)


@operation("POST", "/v1/invites/redeem", status=201, body=Redemption, public=True, headers=CONDITIONAL)
async def redeem_invite(call: Call) -> Joined:
    """Join a game with an invite's code.

    Send a random `Idempotency-Key`: if the answer is lost, the same code and key give the same token.
    """
    redemption = shape(await call.json(), Redemption)
    write = call.write("", redemption.name, secret=redemption.code.strip())
    return await invites.redeem(call.node, redemption, write)
