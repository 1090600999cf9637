"""The GM's call for a roll."""

from typing import Annotated

from msgspec import Meta

from events.chronicle.words import Difficulty, Line, Stat, Who
from events.messages import Command, Event
from events.pools import Modifier


class CallRoll(Command, frozen=True, tag="chronicle.call_roll"):
    """GM: ask a hero for a roll, fixing its Stat and difficulty."""

    character: Who
    stat: Stat
    difficulty: Difficulty = Difficulty.STANDARD
    stakes: Annotated[Line | None, Meta(description="What is at risk.")] = None
    modifier: Annotated[Modifier | None, Meta(description="It takes the place of any that the roll brings.")] = None


class RollCalled(Event, frozen=True, tag="chronicle.roll_called"):
    """The GM asked for a roll."""

    prompt: str
    character: str
    stat: Stat
    difficulty: Difficulty
    stakes: str | None
    modifier: Modifier | None


class CallAnswered(Event, frozen=True, tag="chronicle.call_answered"):
    """The roll that follows is the one that the GM asked for."""

    prompt: str
    character: str


CallEvent = RollCalled | CallAnswered
