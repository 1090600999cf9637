"""Share links."""

from types import NoneType

from api.http.call import Call
from api.http.operations import CONDITIONAL, operation
from events.messages import Record
from service.games import shares
from service.games.shares import IssuedShare, Share


class ShareList(Record, frozen=True):
    """A game's share links, oldest first."""

    shares: list[Share]


@operation("POST", "/v1/games/{game}/shares", status=201, headers=CONDITIONAL)
async def create_share(call: Call, game: str) -> IssuedShare:
    """GM: make a share link.

    Its token reads what a spectator sees, takes no seat and lasts until it is revoked. It also works as `?ticket=`,
    and `/#token=<token>` opens it in the console.
    """
    visitor, write = await call.bodiless_visitor(game), call.write(game)
    return await write.once(shares.share(call.node, visitor, write), IssuedShare)


@operation("GET", "/v1/games/{game}/shares")
async def list_shares(call: Call, game: str) -> ShareList:
    """GM: list the share links."""
    return ShareList(await shares.shares_of(call.node, await call.visitor(game)))


@operation("GET", "/v1/games/{game}/shares/{share}")
async def get_share(call: Call, game: str, share: str) -> Share:
    """GM: read a share link, by its id."""
    return await shares.share_named(call.node, await call.visitor(game), share)


@operation("DELETE", "/v1/games/{game}/shares/{share}", status=204, headers=CONDITIONAL)
async def revoke_share(call: Call, game: str, share: str) -> None:
    """GM: revoke a share link, by its id.

    Its streams end.
    """
    visitor, write = await call.bodiless_visitor(game), call.write(game)
    await write.once(shares.revoke(call.node, visitor, share, write), NoneType)
