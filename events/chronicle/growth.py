"""Goals and upgrades."""

from typing import Annotated

from msgspec import Meta

from events.chronicle.content import Talent
from events.chronicle.sheets import Goal
from events.chronicle.words import Line, Stat, Who
from events.messages import Command, Event
from events.words import ADDED, Name


class ReachGoalStep(Command, frozen=True, tag="chronicle.reach_goal_step"):
    """GM: confirm the next step of a hero's Goal. It earns upgrades, and their Debts grow."""

    character: Who
    text: Annotated[Line | None, Meta(description="What was achieved.")] = None


class SetGoal(Command, frozen=True, tag="chronicle.set_goal"):
    """Write a new Goal. An unfinished one is abandoned, with its steps."""

    character: Who
    goal: Annotated[Line | Goal | None, Meta(description="Required. A prompt's option leaves it to you.")] = None


class SpendUpgrade(Command, frozen=True, kw_only=True, tag="chronicle.spend_upgrade"):
    """Spend an upgrade on exactly one of `stat`, `trait`, `talent` and `max_hp`."""

    character: Who
    stat: Stat | None = None
    trait: Name | None = None
    talent: Annotated[Name | Talent | None, Meta(description="From the content; or inline, from the GM.")] = None
    max_hp: Annotated[bool, Meta(description="Three more HP.")] = False


class GoalStepReached(Event, frozen=True, tag="chronicle.goal_step_reached"):
    """A hero reached a step and earned `upgrades`. A `completed` Goal leaves the sheet."""

    character: str
    goal: str
    step: int
    upgrades: int
    completed: bool
    text: str | None
    repaid: Annotated[int, Meta(description="More were earned, and paid for upgrades that were owed."), ADDED] = 0


class GoalSet(Event, frozen=True, tag="chronicle.goal_set"):
    """A hero has a new Goal, with no step reached."""

    character: str
    goal: Goal
    abandoned: str | None


class UpgradeSpent(Event, frozen=True, kw_only=True, tag="chronicle.upgrade_spent"):
    """An upgrade raised `stat` to `rank`, or bought a Trait, `extra_hp` or the talent that follows."""

    character: str
    amount: int
    stat: Stat | None = None
    rank: int = 0
    trait: str | None = None
    extra_hp: int = 0
    owed: Annotated[int, Meta(description="What will come out of the next upgrades earned."), ADDED] = 0


GrowthEvent = GoalStepReached | GoalSet | UpgradeSpent
