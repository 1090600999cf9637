"""Share links, which publish what a spectator sees. One lasts until it is revoked, whatever becomes of its maker."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta

from events.messages import Record
from events.refusals import NotFound, Refusal
from service.access.visitors import Visitor, no_member
from service.access.writes import Write
from service.node import Node
from service.store import shares as stored

MAX_SHARES = 100


class Share(Record, frozen=True):
    """A share link that works."""

    id: str
    member: Annotated[str, Meta(description="The GM who made it.")]
    created: datetime


class IssuedShare(Record, frozen=True):
    """A share link's id, and its token, which is shown only this once."""

    id: str
    token: str


async def share(node: Node, visitor: Visitor, write: Write) -> IssuedShare:
    game = visitor.game
    table = (await game.current()).table
    if visitor.is_application:
        raise no_member()
    visitor.require_gm(table, "share the game")
    assert visitor.member is not None
    async with write.transaction(game.id) as sql:
        if await stored.count_shares(sql, game.id) >= MAX_SHARES:
            raise Refusal("too_many_shares", f"A game has at most {MAX_SHARES} share links. Revoke one first.")
        issued = IssuedShare(*await stored.issue_share(sql, game.id, visitor.member))
        await write.record(sql, game.id, issued)
    return issued


async def shares_of(node: Node, visitor: Visitor) -> list[Share]:
    visitor.require_gm((await visitor.game.current()).table, "see share links")
    return [Share(*row) for row in await stored.shares_of(node.database, visitor.game.id)]


async def share_named(node: Node, visitor: Visitor, id_: str) -> Share:
    for one in await shares_of(node, visitor):
        if one.id == id_:
            return one
    raise _no_such_share()


async def revoke(node: Node, visitor: Visitor, id_: str, write: Write) -> None:
    game = visitor.game
    visitor.require_gm((await game.current()).table, "revoke a share link")
    async with write.transaction(game.id) as sql:
        if not await stored.delete_share(sql, game.id, id_):
            raise _no_such_share()
        await write.record(sql, game.id)
    node.streams.end_those_of({stored.ShareToken(game.id, id_)})


def _no_such_share() -> NotFound:
    return NotFound("unknown_share", "This game has no such share link.")
