"""Narration, sentence by sentence, so that a client can set it out without taking words apart."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, Literal

from msgspec import Meta

from events.messages import Record

# What members are called now, by id. Names are kept outside the log so that they can be changed and erased.
Names = Mapping[str, str]
NO_NAMES: Names = MappingProxyType({})

Tone = Literal["good", "mixed", "bad"]
LineKind = Literal["speech", "ruling", "quote", "consequence", "change", "warning"]


class Die(Record, frozen=True, omit_defaults=True):
    """A die to draw."""

    face: int
    sides: Annotated[int, Meta(description="6 if it is left out.")] = 6
    success: Annotated[bool, Meta(description="Whether it counts as a success.")] = False
    dropped: Annotated[bool, Meta(description="Whether it was rolled and then left out of the result.")] = False


class Line(Record, frozen=True, omit_defaults=True):
    """One sentence of an act's `text`, with what a client needs in order to draw it."""

    text: str
    dice: Annotated[tuple[Die, ...], Meta(description="The dice that it tells of.")] = ()
    label: Annotated[str | None, Meta(description="Its words without the faces, to show beside `dice`.")] = None
    outcome: Annotated[str | None, Meta(description="The outcome that it announces, in a word or two.")] = None
    tone: Annotated[Tone | None, Meta(description="How that outcome is for whoever rolled.")] = None
    kind: Annotated[LineKind | None, Meta(description="Left out for ordinary narration.")] = None


class Mention(Record, frozen=True):
    """A sentence about a member, whose present name goes between `before` and `after`."""

    before: str
    member: str
    after: str


# What a ruleset's narration yields.
Sentence = str | Line | Mention


def name_of(member: str | None, names: Names) -> str:
    """One who has no name goes by their id."""
    return "The server" if member is None else names.get(member, member)


def as_line(sentence: Sentence, names: Names, kind: LineKind | None = None) -> Line:
    if isinstance(sentence, Mention):
        sentence = sentence.before + name_of(sentence.member, names) + sentence.after
    return Line(sentence, kind=kind) if isinstance(sentence, str) else sentence
