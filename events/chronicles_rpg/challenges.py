"""Rolls, Requirements and the Narrator's calls for them."""

from typing import Annotated

from msgspec import Meta

from events.chronicles_rpg.actions import Acting, Choosing
from events.chronicles_rpg.words import MOST_DICE, USUAL_POTENCY, Category, Sentence, Small, Talent, Threshold, Tier
from events.messages import Command, Event, Record
from events.words import Name, Visibility


class Opponent(Record, frozen=True):
    """Someone who rolls against you. A Player Character picks their own group, unless the Narrator names it."""

    character: Name
    group: Name | None = None


class Roll(Acting, frozen=True, tag="chronicles_rpg.roll"):
    """Make a Default Roll or, `against` others, an Opposed Roll."""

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


class ShortRoll(Acting, frozen=True, tag="chronicles_rpg.short_roll"):
    """Roll five dice less your own, for a low total."""

    character: Name
    reason: Sentence | None = None


class CheckRequirement(Command, frozen=True, tag="chronicles_rpg.check_requirement"):
    """GM: count a group's dice against a number. It is no Action."""

    character: Name
    needed: Annotated[int, Meta(ge=1, le=MOST_DICE)]
    group: Annotated[Name, Meta(description="A Talent or any other Dice Group.")]
    tier: Tier = Tier.ORDINARY
    friction: Small = 0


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


class TriggerIntegration(Choosing, frozen=True, tag="chronicles_rpg.trigger_integration"):
    """GM: a Narrative Integration's trigger has happened, so make its Chance Roll. It is no Action."""

    character: Name
    integration: Name
    accept: Annotated[bool, Meta(description="Close the reaction window at once.")] = False


class RequirementChecked(Event, frozen=True, tag="chronicles_rpg.requirement_checked"):
    """A group's dice were counted."""

    character: str
    group: str
    dice: int
    needed: int
    passed: bool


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


class IntegrationResolved(Event, frozen=True, tag="chronicles_rpg.integration_resolved"):
    """A Narrative Integration's outcome came about, or did not."""

    character: str
    name: str
    outcome: str
    happens: bool


ChallengeEvent = RequirementChecked | RollCalled | CallClosed | Waived | IntegrationResolved
