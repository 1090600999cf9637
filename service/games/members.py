"""Seating members. Each change to a seat is an act; names and tokens are stored with it, outside the log."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from events.membership import AddMember, ChangeRole, RemoveMember, ReplaceToken
from events.messages import Record
from events.reading import nearest
from events.refusals import Malformed
from events.words import Id, Name, Role
from projections.names import plain
from service.access.visitors import Credential, Visitor
from service.access.writes import Write
from service.data.entries import erase_data_of
from service.games.games import Issued
from service.games.reader import Reader
from service.live.cache import LiveGame
from service.live.referee import UNCONDITIONAL, Conditions
from service.node import Node
from service.rules.membership import no_such_member, require_member
from service.store.credentials import Token, issue_token, token_for
from service.store.database import Sql
from service.store.invites import drop_invites_about, drop_invites_to
from service.store.people import Person, external_id_taken, has_left, member_known_as, people_of, save_person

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


class FormerMember(Record, frozen=True):
    """Someone who has left. Their name is kept for the log's sake, until it is erased."""

    id: str
    name: str | None


class MemberList(Record, frozen=True):
    """Everyone at the table, in the order that they joined, and those who have left."""

    members: list[Member]
    former: list[FormerMember]


async def roster(node: Node, visitor: Visitor) -> MemberList:
    table = (await visitor.game.current()).table
    viewer, people = visitor.viewer(table), await people_of(node.database, visitor.game.id)
    members = []
    for id_, seat in table.members.items():
        name, external_id = people.pop(id_, Person())
        may_know = viewer.is_gm or viewer.member == id_ or visitor.is_application
        members.append(Member(id_, name, seat.role, external_id if may_know else None))
    return MemberList(members, [FormerMember(id_, people[id_].name) for id_ in sorted(people)])


async def member_of(node: Node, visitor: Visitor, member: str) -> Member:
    for one in (await roster(node, visitor)).members:
        if one.id == member:
            return one
    raise no_such_member(member)


async def require_known_member(sql: Sql, reader: Reader, asked: str) -> None:
    """Refuse a filter that names no present or former member, whose empty page would pass for an answer."""
    ids = {plain(name): id_ for id_, name in reader.names.items()}
    ids |= {plain(id_): id_ for id_ in (*reader.names, *reader.table.members)}
    if plain(asked) in ids or await has_left(sql, reader.game.id, plain(asked)):
        return
    closest = ids.get(nearest(plain(asked), ids) or "")
    hint = f" Did you mean `{closest}`?" if closest else ""
    raise Malformed("invalid_field", f"This game has had no member {asked!r}.{hint}", field="member", nearest=closest)


async def require_unambiguous(sql: Sql, game: LiveGame, member: str, external_id: str | None) -> None:
    """`Chronicler-Member` takes an id or an external id, so one member's id must not be another's external id."""
    if external_id != member and external_id in game.position.table.members:
        raise external_id_taken()
    for name in {member, external_id or member}:
        if await member_known_as(sql, game.id, name) not in (None, member):
            raise external_id_taken()


async def seat_person(sql: Sql, game: LiveGame, member: str, person: Person, number: int) -> str:
    """Store what goes with the act that seats a member, and give their token."""
    await require_unambiguous(sql, game, member, person.external_id)
    await save_person(sql, game.id, member, person)
    await drop_invites_about(sql, game.id, member)
    return await issue_token(sql, Token(game.id, member, number))


async def add_member(node: Node, visitor: Visitor, new: NewMember, conditions: Conditions = UNCONDITIONAL) -> Issued:
    game, tokens = visitor.game, []

    async def seat(sql: Sql, number: int) -> None:
        tokens.append(await seat_person(sql, game, new.id, Person(new.name, new.external_id), number))

    step = await node.referee.play(game, visitor.author, AddMember(new.id, new.role), conditions, seat)
    # A retry gets a further token, which works if the first still does.
    return Issued(
        new.id, tokens[-1] if tokens else await issue_token(node.database, Token(game.id, new.id, step.act.number))
    )


async def change_member(node: Node, visitor: Visitor, member: str, change: MemberChange, write: Write) -> None:
    game = visitor.game
    table = (await game.current()).table
    if member != visitor.author(table).member or change.role is not UNSET or change.external_id is not UNSET:
        visitor.require_gm(table, "change a role, an external id or another member's name")
    require_member(table, member)
    given = {field: value for field in Person._fields if (value := getattr(change, field)) is not UNSET}

    async def save(sql: Sql) -> None:
        await require_unambiguous(sql, game, member, given.get("external_id"))
        await save_person(sql, game.id, member, Person(**given), given)
        await write.record(sql, game.id)

    async def save_with_role(sql: Sql, number: int) -> None:
        await save(sql)
        await drop_invites_about(sql, game.id, member)

    if change.role is UNSET or change.role is table.members[member].role:
        async with write.transaction(game.id) as connection:
            await save(connection)
    else:
        await node.referee.play(game, visitor.author, ChangeRole(member, change.role), write.of_act, save_with_role)


async def remove_member(node: Node, visitor: Visitor, member: str, write: Write) -> None:
    game = visitor.game

    async def free_external_id(sql: Sql, number: int) -> None:
        await save_person(sql, game.id, member, Person(), ["external_id"])
        await write.record(sql, game.id)

    await node.referee.play(game, visitor.author, RemoveMember(member), write.of_act, free_external_id)


async def erase_member(node: Node, visitor: Visitor, member: str, write: Write) -> None:
    """Forget the name, external id and data of someone who is at the table, has left it, or has only been invited."""
    game = visitor.game
    table = (await game.current()).table
    if not visitor.is_application and member != visitor.own_viewer(table).member:
        visitor.require_gm(table, "erase another member")
    async with write.transaction(game.id) as connection:
        person = (await people_of(connection, game.id)).get(member)
        was_invited = await drop_invites_to(connection, game.id, member, person.external_id if person else None)
        had_data = await erase_data_of(connection, game.id, member)
        if person is not None:
            await save_person(connection, game.id, member, Person())
        elif not (was_invited or had_data or member in table.members):
            raise no_such_member(member)
        await write.record(connection, game.id)


async def replace_token(node: Node, visitor: Visitor, member: str, write: Write) -> Issued:
    game, issued = visitor.game, []

    async def issue(sql: Sql, number: int) -> None:
        issued.append(Issued(member, await issue_token(sql, Token(game.id, member, number))))
        await write.record(sql, game.id, issued[-1], ends_secret=holds_token_of(visitor.credential, member))

    await node.referee.play(game, visitor.author, ReplaceToken(member), write.of_act, issue)
    return issued[-1]


def holds_token_of(credential: Credential, member: str) -> bool:
    return isinstance(credential, Token) and credential.member == member


async def still_works(node: Node, secret: str) -> bool:
    """Whether a token is still valid. A retry returns the first request's token, which may have been replaced."""
    if (token := await token_for(node.database, secret)) is None:
        return False
    seat = (await (await node.games.get(token.game)).current()).table.members.get(token.member)
    return seat is not None and seat.since == token.since
