"""Spotlight, and the Narrator's Surge."""

from typing import Annotated

from msgspec import Meta

from events.chronicles_rpg.words import Boon, Sentence, Stage
from events.messages import Command, Event, Record
from events.words import Amount, Name, Positive


class Purse(Record, frozen=True):
    """Spotlight or Surge that is Spent and Stolen, by Refresh."""

    spent: dict[Stage, int] = {}
    stolen: dict[Stage, int] = {}


class Payment(Record, frozen=True):
    """How a cost in Spotlight or Surge is met."""

    refresh: Annotated[Stage | None, Meta(description="A shorter Refresh, at five times the cost for each rank.")] = (
        None
    )
    steal: Annotated[bool, Meta(description="Steal whatever is not Available.")] = False


class Seal(Record, frozen=True):
    """Spotlight that is set aside, and what for."""

    character: str
    amount: int
    purpose: str


class SpendSpotlight(Command, frozen=True, tag="chronicles_rpg.spend_spotlight"):
    """Pay for an effect that the table has priced. A Narrator Character pays in Surge."""

    character: Annotated[Name | None, Meta(description="Null for the Scene itself, in Surge.")]
    amount: Positive
    refresh: Stage
    reason: Sentence | None = None
    pay: Payment = Payment()


class UseAbility(Command, frozen=True, tag="chronicles_rpg.use_ability"):
    """Pay for an Ability and gain what it grants."""

    character: Name
    ability: Name
    pay: Payment = Payment()


class SealSpotlight(Command, frozen=True, tag="chronicles_rpg.seal_spotlight"):
    """Seal Available Spotlight behind an oath or a lasting benefit."""

    character: Name
    amount: Positive
    purpose: Sentence


class ReleaseSeal(Command, frozen=True, tag="chronicles_rpg.release_seal"):
    """GM: end a Seal, or change its size."""

    seal: Name
    leave: Annotated[Amount, Meta(description="How much stays Sealed.")] = 0


class SpotlightSpent(Event, frozen=True, tag="chronicles_rpg.spotlight_spent"):
    """Spotlight was Spent, and perhaps Stolen. With no `legend` it was Surge."""

    legend: str | None
    character: str | None
    refresh: Stage
    spent: int
    stolen: int
    cause: str
    reason: str | None = None


class Refreshed(Event, frozen=True, tag="chronicles_rpg.refreshed"):
    """A Refresh brought back Spotlight or Surge, and `returned` Stolen points were given back."""

    legend: str | None
    refresh: Stage
    recovered: int
    returned: int


class FeatureUsed(Event, frozen=True, tag="chronicles_rpg.feature_used"):
    """An Ability, a Plot Feature or a Critical Benefit took effect."""

    character: str
    name: str
    grants: Boon | None


class SpotlightSealed(Event, frozen=True, tag="chronicles_rpg.spotlight_sealed"):
    """A Seal was made."""

    legend: str
    id: str
    seal: Seal


class SealChanged(Event, frozen=True, tag="chronicles_rpg.seal_changed"):
    """A Seal now holds `amount`. At 0 it ends, with whatever it backed."""

    legend: str
    id: str
    purpose: str
    amount: int
    freed: int


SpotlightEvent = SpotlightSpent | Refreshed | FeatureUsed | SpotlightSealed | SealChanged
