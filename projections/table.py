"""The part of a game's state that every ruleset has, and its fold."""

from collections.abc import Mapping
from typing import TypeVar, assert_never

import msgspec
from msgspec.structs import replace

from events.characters import Prepared
from events.common import (
    Content,
    ContentDefined,
    Noted,
    Revealed,
    RulesUpgraded,
    SeedsCommitted,
    SessionEnded,
    SessionStarted,
    Settings,
    SettingsChanged,
    TableEvent,
)
from events.dice_rolls import DiceRolled
from events.erasure import ScrubsInherited, TextErased
from events.membership import (
    Forked,
    GameCreated,
    Imported,
    MemberAdded,
    MemberRemoved,
    MembershipEvent,
    RoleChanged,
    TokenReplaced,
)
from events.messages import AnyCommand, Record
from events.requests import RequestDeclined, RequestEvent, RulingRequested
from events.rulings import Amend, Redo, Ruled, Undo, acts_named
from events.words import Document, Role, Visibility

K = TypeVar("K")
V = TypeVar("V")
T = TypeVar("T", bound="Table")

CommonEvent = TableEvent | MembershipEvent | RequestEvent | Ruled


class Seat(Record, frozen=True):
    role: Role
    # Tokens issued before this act no longer work. Revocation thus reaches every node with the log itself.
    since: int


class Secret(Record, frozen=True):
    """A private or blind act that is waiting to be revealed. What it says stays in the log."""

    member: str | None
    visibility: Visibility
    # Of its command and events, so that two states differ whenever a reveal in them would.
    fingerprint: bytes
    # The command itself, if it prepared enemies: its reveal plays it.
    prepared: AnyCommand | None = None


class Table(Record, frozen=True, kw_only=True):
    """A ruleset's state extends this: it may narrow `settings` and `content`, and gives every other field a default."""

    settings: Settings = Settings()
    content: Content = Content()
    at: int = 0
    rules_version: int = 1
    members: dict[str, Seat] = {}
    session: int | None = None
    session_began: int = 0
    session_title: str | None = None
    sessions_started: int = 0
    seed: int = 0
    # The last act that erased text. Whatever was read from the log before it may hold the words.
    erased_at: int = 0
    secrets: dict[int, Secret] = {}
    requests: dict[int, RulingRequested] = {}

    @property
    def gms(self) -> tuple[str, ...]:
        return tuple(member for member, seat in self.members.items() if seat.role is Role.GM)

    def plays(self, member: str | None) -> bool:
        """Whether this member is at the table, and more than a spectator."""
        return member is not None and member in self.members and self.members[member].role is not Role.SPECTATOR

    def answerers(self, owner: str | None) -> tuple[str, ...]:
        """Who a prompt about this owner's character is for. A character without a player is the GM's."""
        return (owner,) if owner is not None and self.plays(owner) else self.gms


def without(mapping: Mapping[K, V], key: K) -> dict[K, V]:
    rest = {**mapping}
    rest.pop(key, None)
    return rest


def settings_after(settings: Settings, changes: Document) -> Document:
    return {**msgspec.to_builtins(settings, str_keys=True), **changes}


def content_after(content: Content, changes: Document) -> Document:
    merged: Document = msgspec.to_builtins(content, str_keys=True)
    for kind, entries in changes.items():
        merged[kind] = {id_: entry for id_, entry in (merged.get(kind, {}) | entries).items() if entry is not None}
    return merged


def evolve(table: T, event: CommonEvent, number: int) -> T:
    match event:
        case GameCreated(settings=settings, content=content):
            table = replace(table, settings=_like(table.settings, settings), content=_like(table.content, content))
            return replace(table, rules_version=event.rules_version)
        case RulesUpgraded(version=version):
            return replace(table, rules_version=version)
        case SettingsChanged(settings=settings):
            return replace(table, settings=_like(table.settings, settings_after(table.settings, settings)))
        case ContentDefined(content=content):
            return replace(table, content=_like(table.content, content_after(table.content, content)))
        case MemberAdded(member=member, role=role):
            return replace(table, members=table.members | {member: Seat(role, number)})
        case RoleChanged(member=member, role=role):
            return replace(table, members=table.members | {member: replace(table.members[member], role=role)})
        case TokenReplaced(member=member):
            return replace(table, members=table.members | {member: replace(table.members[member], since=number)})
        case MemberRemoved(member=member):
            return replace(table, members=without(table.members, member))
        case SessionStarted(session=session, title=title):
            started = max(session, table.sessions_started)
            return replace(table, session=session, session_began=number, session_title=title, sessions_started=started)
        case SessionEnded():
            return replace(table, session=None, session_began=0, session_title=None)
        case RulingRequested():
            return replace(table, requests=table.requests | {number: event})
        case RequestDeclined(request=request):
            return replace(table, requests=without(table.requests, request))
        case Ruled(sessions_started=started):
            # A ruling is folded even once it has been taken back, so the requests that it closed stay closed.
            requests = _left_open(table.requests, event) if table.requests else table.requests
            return replace(table, sessions_started=max(started, table.sessions_started), requests=requests)
        case SeedsCommitted():
            return replace(table, seed=number)
        case TextErased():
            return replace(table, erased_at=number)
        case Revealed(act=act):
            return replace(table, secrets=without(table.secrets, act))
        case Noted() | DiceRolled() | Prepared() | Forked() | Imported() | ScrubsInherited():
            return table
        case _:
            assert_never(event)


def _left_open(requests: dict[int, RulingRequested], ruled: Ruled) -> dict[int, RulingRequested]:
    """A ruling closes the request that it approves, and any request to change an act that it takes out."""
    gone = {one.act for one in ruled.revisions if one.retracted and not (one.inserted_by or one.repeated)}
    return {
        number: request
        for number, request in requests.items()
        if number != ruled.request
        and not (isinstance(request.ruling, Undo | Amend | Redo) and gone.intersection(acts_named(request.ruling)))
    }


def _like(model: V, document: Document) -> V:
    return msgspec.convert(document, type(model), str_keys=True)
