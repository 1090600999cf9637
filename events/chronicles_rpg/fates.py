"""Fates and Criticals."""

from typing import Annotated

from msgspec import Meta

from events.chronicles_rpg.words import Stood
from events.messages import Command, Event
from events.words import ADDED, ActNumber, Face, Name


class SpendFate(Command, frozen=True, tag="chronicles_rpg.spend_fate"):
    """Replace one die of a pending Action that concerns you with a Fate."""

    roll: ActNumber
    character: Name
    fate: Face
    side: Annotated[
        Name | None, Meta(description="Whose die; by default yours. A Struck Goon's is the die that neutralises it.")
    ] = None
    replace: Annotated[Face | None, Meta(description="By default your worst face, or an opponent's best.")] = None
    stood: Stood = None
    decisive: Annotated[bool, ADDED, Meta(description="Filled in by the server: the Fate turned the outcome.")] = False


class MakeCritical(Command, frozen=True, tag="chronicles_rpg.make_critical"):
    """Give up a Fate, so that its face counts as a Critical for the rest of the Story."""

    character: Name
    fate: Face


class SpendCritical(Command, frozen=True, tag="chronicles_rpg.spend_critical"):
    """Spend a Critical on a Critical Benefit or, with none named, on 1 more Harm for your pending attack."""

    character: Name
    roll: ActNumber | None = None
    benefit: Name | None = None
    target: Annotated[Name | None, Meta(description="Who takes the Benefit's Friction.")] = None


class FateSpent(Event, frozen=True, tag="chronicles_rpg.fate_spent"):
    """A Fate was spent for the side `camp` of a pending Action or, with no `roll`, to make its number Critical."""

    character: str
    fate: int
    roll: int | None
    camp: str | None


class CriticalSpent(Event, frozen=True, tag="chronicles_rpg.critical_spent"):
    """A Critical was spent: on Harm for the attack `roll`, or on a Benefit."""

    character: str
    roll: int | None


class FrictionAdded(Event, frozen=True, tag="chronicles_rpg.friction_added"):
    """Someone's next Action has this much more Friction."""

    character: str
    amount: int


class FatesRolled(Event, frozen=True, tag="chronicles_rpg.fates_rolled"):
    """A Player Character has new Fates and Glimpses."""

    character: str
    fates: tuple[int, ...]
    glimpses: int


FateEvent = FateSpent | CriticalSpent | FrictionAdded | FatesRolled
