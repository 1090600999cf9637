"""What a credential stands for, and the read-only tickets that it can make."""

from typing import Annotated, Literal

from msgspec import Meta

from events.messages import Record
from events.words import Role
from service.access.visitors import Visitor, key_behind
from service.access.writes import Write
from service.node import Node
from service.store.people import Person, people_of
from service.store.shares import ShareToken
from service.store.tickets import IDLE_SECONDS, Ticket, issue_ticket

Via = Literal["token", "key", "ticket", "share"]
VIA: dict[type, Via] = {Ticket: "ticket", ShareToken: "share"}


class Identity(Record, frozen=True):
    """Who you are. An API key has only `application`; any other credential has the rest."""

    via: Via
    application: str | None = None
    game: str | None = None
    ruleset: str | None = None
    member: str | None = None
    name: str | None = None
    role: Role | None = None


class IssuedTicket(Record, frozen=True):
    """A read-only credential for one game, to send as `?ticket=`. It is shown only this once."""

    ticket: str
    idle_seconds: Annotated[int, Meta(description="It expires after this long without a request or an open stream.")]


async def identity_of(node: Node, visitor: Visitor) -> Identity:
    game = visitor.game
    viewer = visitor.own_viewer((await game.current()).table)
    person = (await people_of(node.database, game.id)).get(viewer.member or "", Person())
    via = VIA.get(type(visitor.credential), "token")
    return Identity(via, None, game.id, game.row.ruleset, viewer.member, person.name, viewer.role)


async def ticket_for(node: Node, visitor: Visitor, write: Write) -> IssuedTicket:
    table = (await visitor.game.current()).table
    member = visitor.own_viewer(table).member
    since = None if member is None else table.members[member].since
    async with write.transaction(visitor.game.id) as sql:
        ticket = await issue_ticket(sql, visitor.game.id, key_behind(visitor.credential), member, since)
        issued = IssuedTicket(ticket, IDLE_SECONDS)
        await write.record(sql, visitor.game.id, issued)
    return issued
