"""The Narrator's calls for Rolls."""

from typing import Annotated

from msgspec import Meta

from events.chronicles_rpg.words import USUAL_POTENCY, Category, Sentence, Small, Talent, Threshold
from events.messages import Command, Event
from events.words import Name


class CallRoll(Command, frozen=True, tag="chronicles_rpg.call_roll"):
    """GM: ask for a Default Roll of one Talent, or of a category."""

    character: Name
    talent: Talent | None = None
    category: Category | None = None
    low: Annotated[bool, Meta(description="The category's weakest Talent must be rolled.")] = False
    threshold: Threshold | None = None
    potency: Small = USUAL_POTENCY
    friction: Small = 0
    extraordinary_required: bool = False
    reason: Sentence | None = None


class DeclineCall(Command, frozen=True, tag="chronicles_rpg.decline_call"):
    """Do not attempt a Roll that was called for."""

    prompt: Name


class Waive(Command, frozen=True, tag="chronicles_rpg.waive"):
    """GM: stop asking for a Roll."""

    prompt: Name
    reason: Sentence | None = None


class RollCalled(Event, frozen=True, kw_only=True, tag="chronicles_rpg.roll_called"):
    """The Narrator asked for a Roll."""

    prompt: str
    character: str
    talents: tuple[Talent, ...]
    low: bool
    threshold: int
    potency: int
    friction: int
    extraordinary_required: bool
    reason: str | None


class CallClosed(Event, frozen=True, tag="chronicles_rpg.call_closed"):
    """A call was answered or declined."""

    prompt: str
    character: str
    answered: bool


class Waived(Event, frozen=True, tag="chronicles_rpg.waived"):
    """The Narrator no longer wants a Roll that they called for."""

    prompt: str
    character: str
    reason: str | None


CallEvent = RollCalled | CallClosed | Waived
