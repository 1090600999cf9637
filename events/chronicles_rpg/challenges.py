"""Requirements and Narrative Integrations."""

from typing import Annotated

from msgspec import Meta

from events.chronicles_rpg.actions import Choosing
from events.chronicles_rpg.words import MOST_DICE, Small, Tier
from events.messages import Command, Event
from events.words import Name


class CheckRequirement(Command, frozen=True, tag="chronicles_rpg.check_requirement"):
    """GM: count a group's dice against a number. It is no Action."""

    character: Name
    needed: Annotated[int, Meta(ge=1, le=MOST_DICE)]
    group: Annotated[Name, Meta(description="A Talent or any other Dice Group.")]
    tier: Tier = Tier.ORDINARY
    friction: Small = 0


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


class IntegrationResolved(Event, frozen=True, tag="chronicles_rpg.integration_resolved"):
    """A Narrative Integration's outcome came about, or did not."""

    character: str
    name: str
    outcome: str
    happens: bool


ChallengeEvent = RequirementChecked | IntegrationResolved
