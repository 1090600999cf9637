"""Default, Opposed and Short Rolls. Their events are those of any Action."""

from typing import Annotated, ClassVar

from msgspec import Meta

from events.chronicles_rpg.actions import Acting
from events.chronicles_rpg.words import Sentence, Small, Threshold
from events.messages import Record
from events.opposing_dice import OpposingDice
from events.words import ADDED, Name, Visibility


class Opponent(Record, frozen=True):
    """Someone who rolls against you. A Player Character picks their own group, unless the Narrator names it."""

    character: Name
    group: Name | None = None


class Roll(Acting, frozen=True, tag="chronicles_rpg.roll"):
    """Make a Default Roll or, `against` others, an Opposed Roll."""

    entered_fields: ClassVar[tuple[str, ...]] = ("dice", "opposing_dice")

    character: Name
    threshold: Annotated[Threshold | None, Meta(description="GM: the lowest face that passes.")] = None
    potency: Annotated[Small | None, Meta(description="GM: the Potency of the Challenge.")] = None
    against: Annotated[tuple[Opponent, ...], Meta(max_length=5)] = ()
    contest: Annotated[bool, Meta(description="Nobody is defending, so ties are rolled again.")] = False
    unguarded: Annotated[bool, Meta(description="The opponents are unaware, so their dice are Improvised.")] = False
    as_default: Annotated[bool, Meta(description="Against Unguarded opponents, make a Default Roll.")] = False
    metagame: Annotated[bool, Meta(description="An Intuition Roll to act on what the character does not know.")] = False
    prompt: Annotated[
        Name | None, Meta(description="The call that this answers; by default the oldest that it fits.")
    ] = None
    overrules: Annotated[
        bool, Meta(description="Filled in by the server: the Roll departs from its call, and keeps its own terms.")
    ] = False
    reason: Sentence | None = None
    visibility: Visibility = Visibility.PUBLIC
    own_turn: Annotated[
        bool, ADDED, Meta(description="Filled in by the server: a call was answered in the character's own turn.")
    ] = False
    opposing_dice: Annotated[OpposingDice, ADDED] = None


class ShortRoll(Acting, frozen=True, tag="chronicles_rpg.short_roll"):
    """Roll five dice less your own, for a low total."""

    character: Name
    reason: Sentence | None = None
