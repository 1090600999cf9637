"""Pools of d6 in which fives and sixes succeed."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from events.messages import Record
from events.words import Name

LOWEST_SUCCESS = 5


class Contribution(Record, frozen=True):
    """One part of a pool that was rolled: its kind ("stat", "skill"), its own name, and the dice it added or took."""

    source: str
    name: str
    dice: int


class Modifier(Record, frozen=True):
    """Dice that the situation adds to one roll, or takes from it."""

    dice: Annotated[int, Meta(ge=-20, le=20)]
    reason: Name | None = None

    @property
    def name(self) -> str:
        return self.reason or "Circumstances"


def successes_in(faces: Iterable[int]) -> int:
    return sum([face >= LOWEST_SUCCESS for face in faces])
