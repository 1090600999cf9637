"""Moves that overrule the dice: Legendary Deeds and Twists."""

from typing import Annotated

from msgspec import Meta

from events.chronicles_rpg.sheets import Deed
from events.chronicles_rpg.words import Names, Result, Sentence, Stood
from events.messages import Command, Event
from events.words import ActNumber, Name


class UseDeed(Command, frozen=True, tag="chronicles_rpg.use_deed"):
    """Perform a Legendary Deed. It succeeds, and resolves at once."""

    character: Name
    option: Name
    text: Annotated[Sentence | None, Meta(description="What the character does.")] = None
    witnesses: Annotated[Names, Meta(description="Who comes to know of it, in any words.")] = ()
    roll: Annotated[ActNumber | None, Meta(description="A pending Action or Twist that it overrides.")] = None
    outcome: Annotated[
        Result | None, Meta(description="What becomes of that; by default whatever favours the character.")
    ] = None
    stood: Stood = None


class UseTwist(Command, frozen=True, tag="chronicles_rpg.use_twist"):
    """GM: break the rules. Anyone with a Deed left may answer first."""

    text: Sentence
    option: Name | None = None
    roll: Annotated[ActNumber | None, Meta(description="A pending Action that it overrules.")] = None
    outcome: Annotated[Result, Meta(description="What becomes of that Action.")] = Result.FAILURE
    accept: Annotated[bool, Meta(description="Close the reaction window at once.")] = False
    stood: Stood = None


class DeedPerformed(Event, frozen=True, tag="chronicles_rpg.deed_performed"):
    """A Legendary Deed joined a character's reputation."""

    character: str
    deed: Deed


class TwistResolved(Event, frozen=True, tag="chronicles_rpg.twist_resolved"):
    """A Twist came about, or a Deed overrode it."""

    roll: int
    text: str
    overridden: bool


DeedEvent = DeedPerformed | TwistResolved
