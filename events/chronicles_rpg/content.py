"""A game's settings, and the entries of its library."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from events.chronicles_rpg.words import (
    USUAL_POTENCY,
    Boon,
    DiceCount,
    Kind,
    LoreTier,
    Reach,
    Sentence,
    Small,
    Stage,
    TagKind,
    TagWord,
    TagWords,
    Talent,
    Threshold,
    Tier,
    TimeType,
)
from events.common import Content, Settings
from events.messages import Record
from events.words import Amount, Id, Name, Text

_DICE_BONUS = re.compile(r"(\+\s*\d|\b(adds?|gains?) (an?|one|two|\d))( extra| more| bonus)? ?(die|dice|d6)\b", re.I)
_USE_LIMIT = re.compile(r"\b(once|twice|times) (per|a|each) (moment|scene|story|chapter|chronicle)\b", re.I)


class RpgSettings(Settings, frozen=True, kw_only=True):
    """The options of a ChroniclesRPG game."""

    starting_chapter: Annotated[int, Meta(ge=1, le=1000, description="The Chapter that play starts at.")] = 1
    default_threshold: Threshold = 4
    deeds_refill: Annotated[bool, Meta(description="Whether Deeds and Twists come back at each new Chapter.")] = False
    steal_cap: Annotated[
        Amount | None, Meta(description="The most Spotlight or Surge that one pool may have Stolen.")
    ] = None
    minimum_harm: Annotated[int, Meta(ge=0, le=1, description="The least Harm that a hit deals.")] = 0
    harm_overflow: Annotated[bool, Meta(description="Whether Harm on a Talent at one die is drawn again.")] = False


class Tag(Record, frozen=True):
    """One word that is true of something."""

    word: TagWord
    kind: TagKind = TagKind.PLAIN
    until: Annotated[Stage | None, Meta(description="The stage at whose end it goes, if it is temporary.")] = None


class Described(Record, frozen=True, kw_only=True):
    """A name and what it does. Nothing may add dice, or limit its own use by stage."""

    name: Name
    text: Text = ""

    def __post_init__(self) -> None:
        if _DICE_BONUS.search(self.text):
            raise ValueError("a feature cannot add dice; let it grant Leverage")
        if _USE_LIMIT.search(self.text):
            raise ValueError("a feature has no limit per stage; give it a cost and a Refresh")


class Feature(Described, frozen=True, kw_only=True):
    """Something that grants its user a boon, a Tag, or only what its text says."""

    grants: Boon | None = None
    tag: Tag | None = None


class Ability(Feature, frozen=True, kw_only=True):
    """A feature that runs on Spotlight or Surge."""

    cost: Amount
    refresh: Stage


class CriticalBenefit(Feature, frozen=True, kw_only=True):
    """Something that anyone can spend a Critical on."""

    friction: Annotated[Small, Meta(description="Friction on the next Action of a target.")] = 0


class Benefit(Described, frozen=True, kw_only=True):
    """What one Familiarity buys."""

    effect: Annotated[
        Literal["superior", "prepared"] | None,
        Meta(description="On a Roll that names it: Superior, or never Improvised."),
    ] = None


class Frame(Described, frozen=True, kw_only=True):
    """A thing, or a category of things, to grow familiar with."""

    entry_cost: Annotated[
        Small, Meta(description="Familiarity that a character pays along with their first benefit.")
    ] = 0
    benefits: Annotated[dict[Id, Benefit], Meta(min_length=1, max_length=50)]


class GroupPlan(Record, frozen=True, kw_only=True):
    """An item, or a Dice Group of a Narrator Character. With no Tags given, its id is its Tag."""

    name: Name
    dice: DiceCount = 1
    tags: TagWords = ()
    potency: Annotated[Small | None, Meta(description="By default 2, or for an innate group its owner's.")] = None
    tier: Tier = Tier.ORDINARY
    weapon: Reach | None = None


class Creature(Record, frozen=True, kw_only=True):
    """An Adversary, a Goon, an object or a place."""

    name: Name
    kind: Kind = Kind.ADVERSARY
    potency: Small = USUAL_POTENCY
    groups: Annotated[dict[Id, GroupPlan], Meta(max_length=20)] = {}
    tags: Annotated[tuple[Tag, ...], Meta(max_length=20)] = ()
    abilities: Annotated[dict[Id, Ability], Meta(max_length=20)] = {}
    plot_dice: DiceCount = 0
    plot_features: Annotated[dict[Id, Feature], Meta(max_length=20)] = {}

    def __post_init__(self) -> None:
        if self.kind is Kind.PC:
            raise ValueError("a Player Character is made with `create_character`")
        if self.kind is Kind.GOON and (self.groups or self.plot_dice):
            raise ValueError("a Goon never rolls, so it has no Dice Groups and no Plot Dice")


class Severity(Record, frozen=True):
    """How long recovery takes, once the worst Talent has this much Harm."""

    harm: Small
    time: TimeType


class Integration(Record, frozen=True, kw_only=True):
    """A law of the world: a trigger, a Chance Roll and one outcome."""

    name: Name
    trigger: Sentence
    outcome: Sentence
    favorable: Annotated[bool, Meta(description="True: pass to gain the outcome. False: pass to avoid it.")]
    talent: Talent = Talent.FORTUNE
    threshold: Threshold | None = None
    tag: Annotated[Tag | None, Meta(description="A Tag that comes with the outcome.")] = None


class Lore(Record, frozen=True):
    """Something that is so or, for a Misconception, that people wrongly think."""

    text: Annotated[Text, Meta(min_length=1)]
    tier: LoreTier = LoreTier.ORDINARY
    misconception: bool = False

    def __post_init__(self) -> None:
        if self.misconception and self.tier is LoreTier.COMMON:
            raise ValueError("a Misconception is Ordinary or Extraordinary")


class RpgContent(Content, frozen=True, kw_only=True):
    """The library of a ChroniclesRPG game."""

    abilities: dict[Id, Ability] = {}
    deed_options: dict[Id, Described] = {}
    twist_options: dict[Id, Described] = {}
    frames: dict[Id, Frame] = {}
    critical_benefits: dict[Id, CriticalBenefit] = {}
    items: dict[Id, GroupPlan] = {}
    bestiary: dict[Id, Creature] = {}
    severities: dict[Id, Severity] = {}
    integrations: dict[Id, Integration] = {}
    lore: dict[Id, Lore] = {}
