"""Members."""

from types import NoneType

from api.http.call import Call
from api.http.operations import CONDITIONAL, Viewing, operation
from events.reading import shape
from events.refusals import Unauthenticated
from service.games import members
from service.games.games import Issued
from service.games.members import Member, MemberChange, MemberList, NewMember


@operation("POST", "/v1/games/{game}/members", status=201, body=NewMember, headers=CONDITIONAL)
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


@operation("PATCH", "/v1/games/{game}/members/{member}", body=MemberChange, headers=CONDITIONAL)
async def change_member(call: Call, game: str, member: str) -> Member:
    """Change a member.

    Members may change their own name; the rest is the GM's. A change of role is an act.
    """
    visitor, body = await call.visitor(game), await call.json()
    write = call.write(game, body)
    change = members.change_member(call.node, visitor, member, shape(body, MemberChange), write)
    await write.once(change, NoneType, about_self=member == visitor.member)
    return await members.member_of(call.node, visitor, member)


@operation("DELETE", "/v1/games/{game}/members/{member}", status=204, headers=CONDITIONAL)
async def remove_member(call: Call, game: str, member: str) -> None:
    """Remove a member.

    For the GM, or the member themselves. Their tokens and streams end; the GM plays their characters.
    """
    await call.credential()
    write = call.write(game)

    async def remove() -> None:
        await members.remove_member(call.node, await call.bodiless_visitor(game), member, write)

    # The answer is empty, so a retry is safe to accept without checking that the caller is the member who left.
    await write.once(remove(), NoneType, about_self=True)


@operation("POST", "/v1/games/{game}/members/{member}/token", status=201, headers=CONDITIONAL)
async def replace_token(call: Call, game: str, member: str) -> Issued:
    """Replace a member's token.

    For the GM, or the member themselves. Their earlier tokens and the streams opened with them end. Send a random
    `Idempotency-Key`: if the answer is lost, the old token and the same key give the same new token.
    """
    credential, write = await call.credential(), call.write(game)

    async def replace() -> Issued:
        return await members.replace_token(call.node, await call.bodiless_visitor(game), member, write)

    is_own = members.holds_token_of(credential, member)
    issued = await write.once(replace(), Issued, about_self=is_own)
    if write.is_retry and is_own and not await members.still_works(call.node, issued.token):
        raise Unauthenticated("revoked", "This member's token has been replaced again, or they have left the game.")
    return issued


@operation("POST", "/v1/games/{game}/members/{member}/erase", status=204, headers=CONDITIONAL)
async def erase_member(call: Call, game: str, member: str) -> None:
    """Erase a member's name, external id and data.

    For the GM, the member themselves or an API key, also after the member has left. Invites to their seat go too.
    The seat stays until it is removed; the member's id, and whatever was written in the log, stay for good.
    """
    visitor, write = await call.bodiless_visitor(game), call.write(game)
    await write.once(members.erase_member(call.node, visitor, member, write), NoneType)
