"""The GM asks for a roll, and waits for it."""

from events.messages import Command, Event
from events.pools import Modifier
from events.valoria.content import Difficulty
from events.valoria.rolls import MODERATE, ExtraSkills
from events.words import Name, Text


class CallRoll(Command, frozen=True, kw_only=True, tag="valoria.call_roll"):
    """GM: ask for a roll, fixing its pool and difficulty. It can be made out of turn, and takes no action."""

    character: Name
    attribute: Name
    skill: Name | None = None
    extra_skills: ExtraSkills = ()
    difficulty: Difficulty = MODERATE
    modifier: Modifier | None = None
    reason: Text | None = None


class Waive(Command, frozen=True, tag="valoria.waive"):
    """GM: stop waiting for a roll."""

    prompt: Name
    reason: Text | None = None


class RollCalled(Event, frozen=True, kw_only=True, tag="valoria.roll_called"):
    """The GM asked for a roll."""

    prompt: str
    character: str
    attribute: str
    skill: str | None
    extra_skills: tuple[str, ...]
    difficulty: int
    modifier: Modifier | None
    reason: str | None


class CallClosed(Event, frozen=True, tag="valoria.call_closed"):
    """A roll that was asked for has been made, or is no longer wanted."""

    prompt: str
    character: str
    answered: bool


CallEvent = RollCalled | CallClosed
