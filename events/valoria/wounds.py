"""Taking and healing Wounds."""

from typing import Literal

from events.messages import Command, Event
from events.valoria.words import Condition
from events.words import Amount, Name, Text

Harm = Literal["attack", "spell", "wild_magic", "declared"]
Cure = Literal["spell", "item", "new_day", "declared"]


class TakeWounds(Command, frozen=True, tag="valoria.take_wounds"):
    """Take Wounds outright, with no defence or armour."""

    character: Name
    amount: Amount
    reason: Text | None = None


class Heal(Command, frozen=True, tag="valoria.heal"):
    """GM: heal Wounds."""

    character: Name
    amount: Amount
    reason: Text | None = None


class Wounded(Event, frozen=True, kw_only=True, tag="valoria.wounded"):
    """A character took `amount` Wounds, after `blocked` were stopped by armour and wards, and now has `wounds`."""

    character: str
    amount: int
    blocked: int
    wounds: int
    max_wounds: int
    condition: Condition
    cause: Harm
    by: str | None
    reason: str | None


class Healed(Event, frozen=True, kw_only=True, tag="valoria.healed"):
    """A character was healed of `amount` Wounds, and now has `wounds`. `unused` was more than they needed."""

    character: str
    amount: int
    unused: int
    wounds: int
    max_wounds: int
    condition: Condition
    cause: Cure
    reason: str | None


WoundEvent = Wounded | Healed
