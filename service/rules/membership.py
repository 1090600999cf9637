"""Who may join, change and leave. A game always keeps a GM."""

from collections.abc import Iterator
from typing import Any

from events.membership import (
    AddMember,
    ChangeRole,
    Fork,
    Forked,
    Import,
    Imported,
    MemberAdded,
    MemberRemoved,
    RemoveMember,
    ReplaceToken,
    RoleChanged,
    TokenReplaced,
)
from events.messages import Event
from events.refusals import Malformed, NotFound, Refusal
from events.words import Role
from projections.table import Table
from service.rules.asking import Asker
from service.rules.common import as_given
from service.rules.context import Context
from service.rules.ruleset import Rule

MAX_MEMBERS = 1000


def no_such_member(member: str) -> NotFound:
    return NotFound("unknown_member", f"There is no member {member[:200]!r} at this table.")


def require_member(table: Table, member: str) -> None:
    if member not in table.members:
        raise no_such_member(member)


def _require_another_gm(table: Table, member: str) -> None:
    if table.gms == (member,):
        raise Refusal("last_gm", f"{member} is the only GM. Make someone else a GM first.")


def _require_fitting_id(command: AddMember | ChangeRole) -> None:
    """`?as=spectator` must mean one thing."""
    if command.id == "spectator" and command.role is not Role.SPECTATOR:
        raise Malformed("invalid_field", "Only a spectator can have the id `spectator`.", field="id")


def admit_add_member(table: Table, command: AddMember, asker: Asker) -> AddMember:
    _require_fitting_id(command)
    if command.id in table.members:
        raise Refusal("id_taken", f'There is already a member with the id "{command.id}".')
    if len(table.members) >= MAX_MEMBERS:
        raise Refusal("too_many_members", f"A game holds at most {MAX_MEMBERS} members.")
    return command


def add_member(table: Table, command: AddMember, context: Context[Table]) -> Iterator[Event]:
    yield MemberAdded(command.id, command.role)


def admit_change_role(table: Table, command: ChangeRole, asker: Asker) -> ChangeRole:
    require_member(table, command.id)
    _require_fitting_id(command)
    if command.role is not Role.GM:
        _require_another_gm(table, command.id)
    return command


def change_role(table: Table, command: ChangeRole, context: Context[Table]) -> Iterator[Event]:
    yield RoleChanged(command.id, command.role)


def admit_remove_member(table: Table, command: RemoveMember, asker: Asker) -> RemoveMember:
    if command.id != asker.member:
        asker.require_gm("remove another member")
    require_member(table, command.id)
    _require_another_gm(table, command.id)
    return command


def remove_member(table: Table, command: RemoveMember, context: Context[Table]) -> Iterator[Event]:
    yield MemberRemoved(command.id)


def admit_replace_token(table: Table, command: ReplaceToken, asker: Asker) -> ReplaceToken:
    if command.id != asker.member:
        asker.require_gm("replace another member's token")
    require_member(table, command.id)
    return command


def replace_token(table: Table, command: ReplaceToken, context: Context[Table]) -> Iterator[Event]:
    yield TokenReplaced(command.id)


def fork(table: Table, command: Fork, context: Context[Table]) -> Iterator[Event]:
    yield Forked(table.at)


def import_(table: Table, command: Import, context: Context[Table]) -> Iterator[Event]:
    yield Imported(table.at)


RULES: tuple[Rule[Table, Any], ...] = (
    Rule(AddMember, admit_add_member, add_member, gm_only=True),
    Rule(ChangeRole, admit_change_role, change_role, gm_only=True),
    Rule(RemoveMember, admit_remove_member, remove_member),
    Rule(ReplaceToken, admit_replace_token, replace_token),
    Rule(Fork, as_given, fork, gm_only=True),
    Rule(Import, as_given, import_, gm_only=True),
)
