"""Invites: a one-use code that becomes a token, so that the GM never holds a player's."""

import secrets
from datetime import UTC, datetime, timedelta
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from events.membership import AddMember, ReplaceToken
from events.messages import Record
from events.refusals import Malformed, NotFound, Refusal
from events.words import Id, Name, Role
from projections.table import Seat, Table
from service.access.visitors import Visitor, key_behind
from service.access.writes import Write
from service.engine.decisions import Author
from service.games.members import ExternalId, require_unambiguous, seat_person, still_works
from service.node import Node
from service.rules.membership import admit_add_member
from service.store import invites as stored
from service.store.credentials import Token, issue_token
from service.store.database import Sql
from service.store.invites import InviteRow
from service.store.people import Person, save_person

DAY = 24 * 60 * 60
MAX_INVITES = 1000


class NewInvite(Record, frozen=True):
    """An invite to a new seat, or to the seat of someone who is already a member."""

    member: Annotated[Id | None, Meta(description="The member's id. One is made up if it is left out.")] = None
    name: Name | None = None
    role: Annotated[Role | None, Meta(description="For a new seat; `player` if it is left out.")] = None
    external_id: ExternalId = None
    expires_in: Annotated[int, Meta(ge=1, le=90 * DAY, description="Seconds until it expires.")] = 7 * DAY


class Invite(Record, frozen=True):
    """An invite that can still be used."""

    id: str
    member: str
    name: str | None
    role: Role
    new_seat: Annotated[bool, Meta(description="False if it replaces the token of someone at the table.")]
    expires: datetime


class IssuedInvite(Invite, frozen=True):
    """A new invite, with its code, which is shown only this once."""

    code: str


class Redemption(Record, frozen=True):
    """An invite's code, and the name to go by if not the one that the GM gave."""

    code: Name
    name: Name | None = None


class Joined(Record, frozen=True):
    """A game, your member id in it, and your token, which is shown only this once."""

    game: str
    id: str
    token: str


async def invite(node: Node, visitor: Visitor, new: NewInvite, write: Write) -> IssuedInvite:
    # The answer that is stored for a retry omits the name, since erasing the member would not reach that copy.
    return replace(await write.once(_invite(node, visitor, new, write), IssuedInvite), name=new.name)


async def _invite(node: Node, visitor: Visitor, new: NewInvite, write: Write) -> IssuedInvite:
    game = visitor.game
    table = (await game.current()).table
    host = visitor.author(table)
    visitor.require_gm(table, "invite")
    assert host.member is not None
    member = new.member or f"{new.role or Role.PLAYER}-{secrets.token_hex(3)}"
    seat = table.members.get(member)
    role = seat.role if seat else new.role or Role.PLAYER
    if seat is None:
        admit_add_member(table, AddMember(member, role), host.asker(table))
    elif new.role not in (None, role):
        raise Malformed("invalid_field", f"{member} is at the table as a {role}. Change that first.", field="role")
    await require_unambiguous(node.database, game, member, new.external_id)
    await stored.drop_closed_invites(node.database, game.id)
    if len(await _standing(node, game.id, table)) >= MAX_INVITES:
        raise Refusal("too_many_invites", f"A game has at most {MAX_INVITES:,} open invites. Revoke one first.")
    row = InviteRow(
        game=game.id,
        id=secrets.token_hex(6),
        key=key_behind(visitor.credential),
        host=host.member,
        host_since=table.members[host.member].since,
        member=member,
        since=seat.since if seat else None,
        role=role,
        name=new.name,
        external_id=new.external_id,
        expires=datetime.now(UTC) + timedelta(seconds=new.expires_in),
    )
    async with write.transaction(game.id) as sql:
        code = await stored.issue_invite(sql, row)
        issued = IssuedInvite(row.id, member, None, role, seat is None, row.expires, code)
        await write.record(sql, game.id, issued)
    return issued


async def open_invites(node: Node, visitor: Visitor) -> list[Invite]:
    table = (await visitor.game.current()).table
    visitor.require_gm(table, "see invites")
    rows = await _standing(node, visitor.game.id, table)
    return [Invite(row.id, row.member, row.name, Role(row.role), row.since is None, row.expires) for row in rows]


async def revoke(node: Node, visitor: Visitor, id_: str, write: Write) -> None:
    visitor.require_gm((await visitor.game.current()).table, "revoke an invite")
    async with write.transaction(visitor.game.id) as sql:
        if not await stored.take_invite(sql, visitor.game.id, id_):
            raise _no_such_invite()
        await write.record(sql, visitor.game.id)


async def redeem(node: Node, redemption: Redemption, write: Write) -> Joined:
    joined = await write.once(_redeem(node, redemption, write), Joined, about_self=True)
    if write.is_retry and not await still_works(node, joined.token):
        raise _no_such_invite()
    return joined


async def _redeem(node: Node, redemption: Redemption, write: Write) -> Joined:
    """The act is the inviting GM's, `via` the invite, and the invite is used up in the same transaction."""
    row = await stored.invite_for(node.database, redemption.code.strip())
    if row is None:
        raise _no_such_invite()
    game, tokens = await node.games.get(row.game), []
    person = Person(redemption.name or row.name, row.external_id)

    def host(table: Table, idempotency_key: str | None) -> Author:
        if not _stands(row, table):
            raise _no_such_invite()
        return Author(row.host, "invite")

    async def hand_over(sql: Sql, number: int) -> None:
        if not await stored.take_invite(sql, row.game, row.id):
            raise _no_such_invite()
        if row.since is None:
            tokens.append(await seat_person(sql, game, row.member, person, number))
        else:
            await require_unambiguous(sql, game, row.member, person.external_id)
            await save_person(
                sql, row.game, row.member, person, [field for field, new in person._asdict().items() if new]
            )
            tokens.append(await issue_token(sql, Token(row.game, row.member, number)))
        await write.record(sql, row.game, Joined(row.game, row.member, tokens[-1]), ends_secret=True)

    command = AddMember(row.member, Role(row.role)) if row.since is None else ReplaceToken(row.member)
    await node.referee.play(game, host, command, write.of_act, hand_over)
    return Joined(row.game, row.member, tokens[-1])


async def _standing(node: Node, game: str, table: Table) -> list[InviteRow]:
    return [row for row in await stored.invites_of(node.database, game) if _stands(row, table)]


def _stands(row: InviteRow, table: Table) -> bool:
    """Whether the invite still works: its GM has the same token, and its seat is unchanged.

    Replacing a stolen token therefore also ends the invites that the thief made.
    """
    seat_then = None if row.since is None else Seat(Role(row.role), row.since)
    return table.members.get(row.host) == Seat(Role.GM, row.host_since) and table.members.get(row.member) == seat_then


def _no_such_invite() -> NotFound:
    return NotFound("unknown_invite", "This invite has been used, has expired or was revoked. Ask the GM for another.")
