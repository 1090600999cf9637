"""How a game begins, and who sits at it. These acts come with credentials, so each has a route of its own."""

from typing import Annotated, ClassVar

from events.messages import Command, Event
from events.words import ADDED, Document, Id, Name, Role, Version


class Permanent(Command, frozen=True):
    permanent: ClassVar[bool] = True


class CreateGame(Permanent, frozen=True, tag="create_game"):
    """Act 1 of every game."""

    rotates_seeds = True

    ruleset: str
    name: Name


class Fork(Permanent, frozen=True, tag="fork"):
    """The first act of a game that was copied from another."""

    rotates_seeds = True


class Import(Permanent, frozen=True, tag="import"):
    """The first act of a game that was read from an export."""

    rotates_seeds = True


class AddMember(Permanent, frozen=True, tag="add_member"):
    """Seat someone at the table."""

    id: Id
    role: Role


class ChangeRole(Permanent, frozen=True, tag="change_role"):
    """Give a member another role."""

    id: Id
    role: Role


class RemoveMember(Permanent, frozen=True, tag="remove_member"):
    """Take a member from the table. Their characters stay, in the GM's hands."""

    id: Id


class ReplaceToken(Permanent, frozen=True, tag="replace_token"):
    """Give a member a new token, and end their old ones."""

    id: Id


class GameCreated(Event, frozen=True, tag="game_created"):
    """The game began, with all of its settings and content written out."""

    ruleset: str
    name: str
    settings: Document
    content: Document
    rules_version: Annotated[Version, ADDED] = 1


class Forked(Event, frozen=True, tag="forked"):
    """The acts up to `at` were copied from another game."""

    at: int


class Imported(Event, frozen=True, tag="imported"):
    """The acts up to `at` were read from an export."""

    at: int


class MemberAdded(Event, frozen=True, tag="member_added"):
    """Someone joined."""

    member: str
    role: Role


class RoleChanged(Event, frozen=True, tag="role_changed"):
    """A member took another role."""

    member: str
    role: Role


class MemberRemoved(Event, frozen=True, tag="member_removed"):
    """A member left."""

    member: str


class TokenReplaced(Event, frozen=True, tag="token_replaced"):
    """A member's earlier tokens stopped working."""

    member: str


MembershipCommand = CreateGame | Fork | Import | AddMember | ChangeRole | RemoveMember | ReplaceToken
MembershipEvent = GameCreated | Forked | Imported | MemberAdded | RoleChanged | MemberRemoved | TokenReplaced
