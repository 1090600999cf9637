"""Rulings: acts that revise earlier acts."""

from collections.abc import Iterable, Sequence
from typing import Annotated, assert_never

from msgspec import Meta

from events.act import Act
from events.dice import Draw
from events.messages import AnyCommand, AnyEvent, Command, Event, Record
from events.words import ADDED, ActNumber, Text, Visibility, Word

REACH = 10_000
MANY_REVISIONS = 100

Cascade = Annotated[bool, Meta(description="Also retract the later acts that this ruling would break.")]

Approves = Annotated[ActNumber | None, Meta(description="The player's request that this ruling approves, if any.")]


class Undo(Command, frozen=True, tag="undo"):
    """Retract acts, and work out again everything that followed."""

    acts: Annotated[tuple[ActNumber, ...], Meta(min_length=1, max_length=REACH)]
    cascade: Cascade = False
    reason: Text | None = None
    request: Approves = None


class Amend(Command, frozen=True, tag="amend"):
    """GM: replace an act's command, keeping its dice, and work out again everything that followed."""

    act: ActNumber
    command: AnyCommand | None
    cascade: Cascade = False
    reason: Text | None = None
    request: Approves = None


class Rewind(Command, frozen=True, tag="rewind"):
    """GM: retract everything after an act."""

    to: ActNumber
    reason: Text | None = None
    request: Approves = None


class Redo(Command, frozen=True, tag="redo"):
    """GM: take a ruling back."""

    ruling: ActNumber
    cascade: Cascade = False
    reason: Text | None = None
    of_rewind: Annotated[bool, Meta(description="Filled in by the server.")] = False
    request: Approves = None


class Insert(Command, frozen=True, tag="insert"):
    """GM: play a forgotten command just before an act, and work out again everything that followed."""

    before: ActNumber
    command: AnyCommand | None
    cascade: Cascade = False
    reason: Text | None = None
    request: Approves = None
    slot: Annotated[ActNumber | None, Meta(description="Filled in by the server. It labels the dice.")] = None


class Change(Word):
    """What a ruling did to an act."""

    UNDONE = "undone"
    BROKEN = "broken"
    MOOT = "moot"
    AMENDED = "amended"
    RESTATED = "restated"
    RESTORED = "restored"


class Revision(Record, frozen=True, kw_only=True):
    """An act's complete replacement, so that replay needs no rules. An act's newest revision is in force."""

    act: int
    change: Change
    retracted: Annotated[bool, Meta(description="Whether a ruling takes it out by name or by range.")]
    amended: Annotated[bool, Meta(description="Whether `command` is an amendment's, not the one that was played.")]
    member: str | None
    visibility: Visibility
    command: AnyCommand | None
    events: tuple[AnyEvent, ...]
    draws: tuple[Draw, ...]
    audience: Annotated[
        tuple[str, ...] | None,
        Meta(description="For the GM: the only other members to whom this change shows. Null is everyone."),
    ] = None
    inserted_by: Annotated[
        int | None, ADDED, Meta(description="If set, this is not the act, but what that ruling inserted before it.")
    ] = None
    # A reader that knows nothing of insertions takes the newest revision at a number for the act's own.
    repeated: Annotated[
        bool, ADDED, Meta(description="Whether this only repeats the act's own form, after an insertion's.")
    ] = False

    @property
    def stands(self) -> bool:
        return self.change not in (Change.UNDONE, Change.BROKEN, Change.MOOT)


class Objection(Record, frozen=True):
    """Something that the GM should know about a later act, once the ruling is made."""

    act: int
    code: str
    detail: str


Masking = Annotated[tuple[Objection, ...], Meta(description="Later edits that set a corrected value outright.")]


class Ruled(Event, frozen=True, kw_only=True, tag="ruled"):
    """A ruling was made. `waived`, `broken` and `masking` are the GM's to see."""

    touches_from: Annotated[int, Meta(description="The earliest act that the ruling could have changed.")]
    sessions_started: Annotated[int, Meta(description="Carried here so that no session number is used twice.")]
    revisions: tuple[Revision, ...]
    waived: tuple[Objection, ...]
    broken: tuple[Objection, ...]
    masking: Masking
    request: Annotated[Approves, ADDED] = None


Ruling = Undo | Amend | Rewind | Redo | Insert


def acts_named(ruling: Ruling) -> tuple[int, ...]:
    match ruling:
        case Undo():
            return ruling.acts
        case Amend():
            return (ruling.act,)
        case Rewind():
            return (ruling.to,)
        case Redo():
            return (ruling.ruling,)
        case Insert():
            return (ruling.before,)
        case _:
            assert_never(ruling)


def ruled_in(act: Act) -> Ruled | None:
    """A ruling has exactly one event."""
    return act.events[0] if act.events and isinstance(act.events[0], Ruled) else None


def changes_in(revisions: Iterable[Revision], number: int) -> dict[Change, tuple[int, ...]]:
    """The acts that the ruling in act `number` changed, by how. An insertion goes by its own ruling's number."""
    changes: dict[Change, set[int]] = {change: set() for change in Change}
    for revision in revisions:
        if not revision.repeated and revision.inserted_by != number:
            changes[revision.change].add(revision.inserted_by or revision.act)
    return {change: tuple(sorted(acts)) for change, acts in changes.items()}


def is_long(events: Sequence[Event]) -> bool:
    """Whether these are the events of a ruling that takes many milliseconds to seal or to show."""
    return bool(events) and isinstance(ruled := events[0], Ruled) and len(ruled.revisions) > MANY_REVISIONS
