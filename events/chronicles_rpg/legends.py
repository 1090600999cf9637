"""Chapters, Familiarity and Spotlight, and the Narrator's Surge."""

from typing import Annotated, Literal

from msgspec import Meta

from events.chronicles_rpg.content import Ability, Benefit, Described
from events.chronicles_rpg.words import Boon, Sentence, Stage, Talent
from events.messages import Command, Event, Record
from events.words import Amount, Name, Positive, Word


class Gain(Word):
    """What a trade brings."""

    CHAPTER = "chapter"
    SPOTLIGHT = "spotlight"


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


class BuyDie(Command, frozen=True, tag="chronicles_rpg.buy_die"):
    """Spend a Chapter on a die for a Talent: Ordinary until that group is full, then Extraordinary."""

    character: Name
    talent: Talent


class SpendChapter(Command, frozen=True, tag="chronicles_rpg.spend_chapter"):
    """GM: approve a change to a Legend, for one of its Chapters."""

    character: Name
    change: Annotated[Sentence | None, Meta(description="Property, wealth, a fact, or anything else.")] = None
    ability: Name | None = None
    deed_option: Name | None = None
    free: Annotated[bool, Meta(description="Grant it without the Chapter.")] = False


class TradeSpotlight(Command, frozen=True, tag="chronicles_rpg.trade_spotlight"):
    """Trade 10 maximum Spotlight for a Chapter, or a Chapter for 10 maximum Spotlight."""

    character: Name
    gain: Gain


class LearnBenefit(Command, frozen=True, tag="chronicles_rpg.learn_benefit"):
    """Spend Familiarity on one benefit of a Frame."""

    character: Name
    frame: Name
    benefit: Name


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


class ResourceSpent(Event, frozen=True, tag="chronicles_rpg.resource_spent"):
    """Chapters, Deeds, Familiarity or Twists were spent or, for a negative amount, gained."""

    legend: str | None
    character: str | None
    resource: Literal["chapter", "deed", "familiarity", "twist"]
    amount: int
    cause: str


class DieBought(Event, frozen=True, tag="chronicles_rpg.die_bought"):
    """A Talent grew to these dice."""

    character: str
    talent: Talent
    dice: int
    extraordinary: int


class LegendAltered(Event, frozen=True, tag="chronicles_rpg.legend_altered"):
    """The Narrator approved a change."""

    character: str
    change: str | None
    abilities: dict[str, Ability]
    deed_options: dict[str, Described]


class SpotlightTraded(Event, frozen=True, tag="chronicles_rpg.spotlight_traded"):
    """A Legend's maximum Spotlight changed by `amount`."""

    legend: str
    character: str
    amount: int


class BenefitLearnt(Event, frozen=True, tag="chronicles_rpg.benefit_learnt"):
    """A character grew familiar with something."""

    character: str
    id: str
    frame: str
    benefit: Benefit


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


LegendEvent = (
    ResourceSpent
    | DieBought
    | LegendAltered
    | SpotlightTraded
    | BenefitLearnt
    | SpotlightSpent
    | Refreshed
    | FeatureUsed
    | SpotlightSealed
    | SealChanged
)
