"""Gaining and spending Luck."""

from typing import Annotated, Literal

from msgspec import Meta

from events.chronicle.words import Line, RollNumber, Useful, Who
from events.messages import Command, Event
from events.words import ADDED, Word

LuckCause = Literal["miss", "failed_defend", "trait", "goal", "bond"]


class Merit(Word):
    """What the GM awards Luck for: a Trait that made trouble, a sacrifice for the Goal, or a bonded person hurt."""

    TRAIT = "trait"
    GOAL = "goal"
    BOND = "bond"


class SpendLuck(Command, frozen=True, tag="chronicle.spend_luck"):
    """Spend 1 Luck for one more success on a pending roll, which settles it."""

    roll: RollNumber
    useful: Useful = None


class AwardLuck(Command, frozen=True, tag="chronicle.award_luck"):
    """GM: give 1 Luck for something that was played out."""

    character: Who
    cause: Merit
    about: Annotated[Line | None, Meta(description="Which Trait or Bond. The Goal is filled in for you.")] = None
    reason: Line | None = None


class LuckGained(Event, frozen=True, kw_only=True, tag="chronicle.luck_gained"):
    """A hero gained Luck. `amount` is 0 at the limit. If a Bond gave it by itself, `hurt` is who was hurt."""

    character: str
    amount: int
    cause: LuckCause
    about: str | None = None
    hurt: str | None = None
    reason: str | None = None
    repaid: Annotated[
        int, Meta(description="What went to pay for Luck that was owed, and not into `amount`."), ADDED
    ] = 0


class LuckSpent(Event, frozen=True, tag="chronicle.luck_spent"):
    """A hero spent Luck. `amount` is 0 if a ruling has since left them none to spend."""

    character: str
    amount: int
    cause: Literal["extra_success", "second_trait"]
    owed: Annotated[int, Meta(description="What will come out of the next Luck earned."), ADDED] = 0


LuckEvent = LuckGained | LuckSpent
