"""Conditions on heroes and enemies."""

from events.chronicle.content import Condition
from events.chronicle.words import Who
from events.messages import Command, Event
from events.words import Name


class AddCondition(Command, frozen=True, tag="chronicle.add_condition"):
    """GM: put a condition, from the game's content or inline, on a hero or an enemy."""

    character: Who
    condition: Name | Condition


class RemoveCondition(Command, frozen=True, tag="chronicle.remove_condition"):
    """GM: end a condition."""

    character: Who
    condition: Name


class ConditionGained(Event, frozen=True, tag="chronicle.condition_gained"):
    """A character came under a condition."""

    character: str
    condition: str
    rules: Condition


class ConditionEnded(Event, frozen=True, tag="chronicle.condition_ended"):
    """A condition ended."""

    character: str
    condition: str
    name: str


ConditionEvent = ConditionGained | ConditionEnded
