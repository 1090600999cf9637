"""A Legend's Chapters and Familiarity, and what they buy."""

from typing import Annotated, Literal

from msgspec import Meta

from events.chronicles_rpg.content import Ability, Benefit, Described
from events.chronicles_rpg.words import Sentence, Talent
from events.messages import Command, Event
from events.words import Name, Word


class Gain(Word):
    """What a trade brings."""

    CHAPTER = "chapter"
    SPOTLIGHT = "spotlight"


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


LegendEvent = ResourceSpent | DieBought | LegendAltered | SpotlightTraded | BenefitLearnt
