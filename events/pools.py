"""What pools of d6 are made of, and counting the fives and sixes in one."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from events.messages import Record
from events.words import Name

LOWEST_SUCCESS = 5

Overrules = Annotated[
    bool, Meta(description="Filled in by the server: an amendment made this roll differ from the call that it answers.")
]


class Part(Record, frozen=True):
    """One part of a pool: its kind ("stat", "skill"), its own name, and the dice it adds or takes."""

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
