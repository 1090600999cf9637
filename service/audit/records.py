"""A hashed act, read without its ruleset: commands and events stay plain JSON."""

import re
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from events.act import Via
from events.demands import demand_in
from events.dice import Draw
from events.messages import Record
from events.rulings import Change
from events.words import ActNumber, Document, Id
from service.audit.format import Flaw, Hash

T = TypeVar("T")


class Form(Struct, frozen=True, kw_only=True):
    """What an act shares with a ruling's revision of it."""

    member: Id | None
    visibility: Literal["public", "private", "blind"]
    command: Document | None
    events: tuple[Document, ...]
    draws: tuple[Draw, ...]

    def events_of(self, kind: str) -> list[Document]:
        return [event for event in self.events if event.get("type") == kind]


class PlainRevision(Form, frozen=True, kw_only=True):
    act: ActNumber
    change: Change
    retracted: bool
    amended: bool
    audience: tuple[str, ...] | None = None
    inserted_by: ActNumber | None = None
    repeated: bool = False


class PlainAct(Form, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: Literal[1]
    number: ActNumber
    time: str
    via: Via | None
    session: ActNumber | None


class _Ruled(Struct, frozen=True):
    revisions: tuple[PlainRevision, ...]


class Retired(Record, frozen=True):
    seed: int
    open: Hash
    secret: Hash | None


class Commitment(Struct, frozen=True):
    open: Hash
    secret: Hash
    retired: Retired | None


def read_as(kind: type[T], value: object, what: str) -> T:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise Flaw(f"{what} has the wrong shape: {_in_plain_words(str(error))[:300]}.") from None


def _in_plain_words(message: str) -> str:
    located = re.fullmatch(r"(.*) - at (?:`key` in )?`\$\.?([^`]*)`", message, re.DOTALL)
    problem, path = located.groups() if located else (message, "")
    if found := re.fullmatch(r"Object (missing required|contains unknown) field `(.*)`", problem, re.DOTALL):
        field = f"{path}.{found[2]}".removeprefix(".")
        return f"`{field}` is required" if found[1] == "missing required" else f"there is no field `{field}`"
    subject = f"`{path}`" if path else "it"
    return f"{subject} {demand}" if (demand := demand_in(problem)) else f"{subject}: {problem.removesuffix('.')}"


def revisions_of(act: Form) -> list[PlainRevision]:
    return [one for event in act.events_of("ruled") for one in read_as(_Ruled, event, "The ruling").revisions]


def commitments_of(act: Form) -> list[Commitment]:
    return [read_as(Commitment, event, "The seed commitment") for event in act.events_of("seeds_committed")]
