"""Attacking someone."""

from typing import Annotated

from msgspec import Meta

from events.messages import Event
from events.valoria.rolls import Contest, ExtraSkills
from events.words import Name


class Attack(Contest, frozen=True, kw_only=True, tag="valoria.attack"):
    """The Attack action. The target's defence is rolled at the same time."""

    target: Name
    weapon: Annotated[Name | None, Meta(description="A weapon held, or `unarmed`. By default, the deadliest.")] = None
    attribute: Annotated[Name | None, Meta(description="By default, the weapon's.")] = None
    skill: Annotated[Name | None, Meta(description="By default, the weapon's.")] = None
    extra_skills: ExtraSkills = ()
    defence_skill: Annotated[Name | None, Meta(description="GM. By default, the one on the target's sheet.")] = None


class Attacked(Event, frozen=True, tag="valoria.attacked"):
    """A character attacked another. The two rolls follow."""

    character: str
    target: str
    weapon: str
    spell: str | None


AttackEvent = Attacked
