"""The bounded values that commands are made of. Whatever a client sends has one of these types."""

from enum import StrEnum
from typing import Annotated, Any, Self, TypeAlias

from msgspec import Meta

MAX_NAME = 200
MAX_TEXT = 10_000
MAX_NUMBER = 2**31 - 1

# Python's `$` also matches before a final newline, hence the lookahead.
Id = Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9_-]{0,63}$(?!\n)")]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME, pattern=r"\S")]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
ActNumber = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
Amount = Annotated[int, Meta(ge=0, le=10_000)]
Positive = Annotated[int, Meta(ge=1, le=10_000)]
Difference = Annotated[int, Meta(ge=-10_000, le=10_000)]
Version = Annotated[int, Meta(ge=1, le=10_000)]
Face = Annotated[int, Meta(ge=1, le=6)]

# Marks a field that an event gained after its release. Exports hold older acts without it, so its schema is optional.
ADDED = Meta(extra={"added": True})

# JSON whose shape belongs to a ruleset (settings, content), on its way through code that serves them all.
Document: TypeAlias = dict[str, Any]


class Word(StrEnum):
    """A fixed word, which matches whatever its letter case or surrounding spaces."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        word = "_".join(str(value).casefold().replace("-", " ").split())
        return next((member for member in cls if member.value == word), None)


class Role(Word):
    """What a member may do and see."""

    GM = "gm"
    PLAYER = "player"
    SPECTATOR = "spectator"


class Visibility(Word):
    """Who sees an act: everyone, its author and the GM, or the GM alone."""

    PUBLIC = "public"
    PRIVATE = "private"
    BLIND = "blind"
