"""Members."""

from api.http.call import Call
from api.http.operations import Viewing, operation
from events.reading import shape
from service.games import members
from service.games.games import Issued
from service.games.members import Member, MemberChange, MemberList, NewMember


@operation("POST", "/v1/games/{game}/members", status=201, body=NewMember, headers=("Idempotency-Key", "If-Match"))
async def add_member(call: Call, game: str) -> Issued:
    """GM: seat a member.

    A retry with the same `Idempotency-Key` gives a further token.
    """
    visitor, body = await call.visitor(game), await call.json()
    return await members.add_member(call.node, visitor, shape(body, NewMember), call.conditions(body))


@operation("GET", "/v1/games/{game}/members")
async def list_members(call: Call, game: str, query: Viewing) -> MemberList:
    """List the members."""
    return await members.roster(call.node, await call.visitor(game, query.seeing_as))


@operation("GET", "/v1/games/{game}/members/{member}")
async def get_member(call: Call, game: str, member: str, query: Viewing) -> Member:
    """Read a member."""
    return await members.member_of(call.node, await call.visitor(game, query.seeing_as), member)


@operation("PATCH", "/v1/games/{game}/members/{member}", body=MemberChange)
async def change_member(call: Call, game: str, member: str) -> Member:
    """Change a member.

    Members may change their own name; the rest is the GM's. A change of role is an act.
    """
    visitor = await call.visitor(game)
    return await members.change_member(call.node, visitor, member, shape(await call.json(), MemberChange))


@operation("DELETE", "/v1/games/{game}/members/{member}", status=204)
async def remove_member(call: Call, game: str, member: str) -> None:
    """Remove a member.

    For the GM, or the member themselves. Their tokens and streams end; the GM plays their characters.
    """
    await members.remove_member(call.node, await call.bodiless_visitor(game), member)


@operation("POST", "/v1/games/{game}/members/{member}/token", status=201)
async def replace_token(call: Call, game: str, member: str) -> Issued:
    """Replace a member's token.

    For the GM, or the member themselves. Their earlier tokens and the streams opened with them end.
    """
    return await members.replace_token(call.node, await call.bodiless_visitor(game), member)


@operation("POST", "/v1/games/{game}/members/{member}/erase", status=204)
async def erase_member(call: Call, game: str, member: str) -> None:
    """Erase a member's name and external id.

    For the GM, the member themselves or an API key, also after the member has left. Invites to their seat go too.
    The seat stays until it is removed; the member's id, and whatever was written in the log, stay for good.
    """
    await members.erase_member(call.node, await call.bodiless_visitor(game), member)
