"""Seating members. Each change to a seat is an act; names and tokens are stored with it, outside the log."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from events.membership import AddMember, ChangeRole, RemoveMember, ReplaceToken
from events.messages import Record
from events.words import Id, Name, Role
from service.access import Visitor
from service.games import Issued
from service.node import Node
from service.rules.membership import require_member
from service.store.credentials import Token, issue_token
from service.store.database import Sql
from service.store.people import Person, people_of, save_person

ExternalId = Annotated[Name | None, Meta(description="Your own id for this person, for `Chronicler-Member`.")]


class NewMember(Record, frozen=True):
    """Someone to seat. The id is permanent, so keep real names out of it."""

    id: Id
    name: Name | None = None
    role: Role = Role.PLAYER
    external_id: ExternalId = None


class MemberChange(Record, frozen=True):
    """What to change about a member. What is left out stays."""

    name: Name | UnsetType | None = UNSET
    role: Role | UnsetType = UNSET
    external_id: ExternalId | UnsetType = UNSET


class Member(Record, frozen=True):
    """Someone at the table. Their external id is shown to the GM, to themselves and to the application."""

    id: str
    name: str | None
    role: Role
    external_id: str | None


async def members_of(node: Node, visitor: Visitor) -> list[Member]:
    table = (await visitor.game.current()).table
    viewer, people = visitor.viewer(table), await people_of(node.database, visitor.game.id)
    members = []
    for id_, seat in table.members.items():
        name, external_id = people.get(id_, Person())
        may_know = viewer.is_gm or viewer.member == id_ or visitor.member is None
        members.append(Member(id_, name, seat.role, external_id if may_know else None))
    return members


async def member_of(node: Node, visitor: Visitor, member: str) -> Member:
    members = {one.id: one for one in await members_of(node, visitor)}
    require_member(visitor.game.position.table, member)
    return members[member]


async def add_member(node: Node, visitor: Visitor, new: NewMember) -> Issued:
    game, tokens = visitor.game, []

    async def seat(sql: Sql, number: int) -> None:
        await save_person(sql, game.id, new.id, Person(new.name, new.external_id))
        tokens.append(await issue_token(sql, Token(game.id, new.id, number)))

    await node.referee.play(game, visitor.author, AddMember(new.id, new.role), alongside=seat)
    return Issued(new.id, tokens[-1])


async def change_member(node: Node, visitor: Visitor, member: str, change: MemberChange) -> Member:
    game = visitor.game
    table = (await game.current()).table
    if member != visitor.author(table).member or change.role is not UNSET or change.external_id is not UNSET:
        visitor.require_gm(table, "change a role, an external id or another member's name")
    require_member(table, member)
    old = (await people_of(node.database, game.id)).get(member, Person())
    person = Person(
        old.name if change.name is UNSET else change.name,
        old.external_id if change.external_id is UNSET else change.external_id,
    )

    async def save(sql: Sql, number: int) -> None:
        await save_person(sql, game.id, member, person)

    role = table.members[member].role
    if change.role is UNSET or change.role is role:
        await save(node.database, table.at)
    else:
        role = change.role
        await node.referee.play(game, visitor.author, ChangeRole(member, role), alongside=save)
    return Member(member, person.name, role, person.external_id)


async def remove_member(node: Node, visitor: Visitor, member: str) -> None:
    game = visitor.game

    async def free_external_id(sql: Sql, number: int) -> None:
        name = (await people_of(sql, game.id)).get(member, Person()).name
        await save_person(sql, game.id, member, Person(name))

    await node.referee.play(game, visitor.author, RemoveMember(member), alongside=free_external_id)


async def replace_token(node: Node, visitor: Visitor, member: str) -> Issued:
    game, tokens = visitor.game, []

    async def issue(sql: Sql, number: int) -> None:
        tokens.append(await issue_token(sql, Token(game.id, member, number)))

    await node.referee.play(game, visitor.author, ReplaceToken(member), alongside=issue)
    return Issued(member, tokens[-1])
