"""A game's settings and library: what the book mentions and leaves to the table."""

from typing import Annotated

from msgspec import Meta

from events.common import Content, Settings
from events.messages import Record
from events.valoria.words import SUIT_OF, Suit
from events.words import Amount, Id, Name, Text, Word

BODY, MIND = "body", "mind"
REFLEXES, MAGIC, MELEE = "Reflexes", "Magic", "Melee"
HIGHEST_RATING = 20

Rating = Annotated[int, Meta(ge=1, le=HIGHEST_RATING)]
SkillDice = Annotated[int, Meta(ge=0, le=HIGHEST_RATING)]
Difficulty = Annotated[
    int,
    Meta(ge=1, le=50, description="Successes needed: 1 Easy, 2 Moderate, 3 Hard, 4 Very Hard, 5 Nearly Impossible."),
]
Attributes = Annotated[
    dict[Name, Rating], Meta(max_length=20, description="`body`, `mind` and any that the game adds.")
]
Skills = Annotated[dict[Name, SkillDice], Meta(max_length=50, description="Dice by skill name. Any name will do.")]
Traditions = Annotated[tuple[Suit, ...], Meta(max_length=2, description="Up to two suits, the primary first.")]
SpellCard = Annotated[Id, Meta(description="The card whose spell it casts, such as `5_of_clubs`.")]


class HeldSuits(Word):
    """What a caster of one tradition may hold besides Jokers."""

    OWN = "own"
    ANY = "any"


class ValoriaSettings(Settings, frozen=True, kw_only=True):
    """The options of a game of Valoria."""

    single_tradition_suits: HeldSuits = HeldSuits.OWN
    cards_per_day: Annotated[int, Meta(ge=0, le=54, description="A dual caster draws one fewer.")] = 5
    suit_combos: Annotated[bool, Meta(description="House rule: a run of one suit is cast as one spell.")] = False
    discard_search: Annotated[bool, Meta(description="House rule: three of a kind buy back a discard.")] = False


class Attribute(Record, frozen=True):
    """Something that every pool starts from."""

    name: Name
    text: Text = ""


class Skill(Record, frozen=True):
    """A skill that anyone may try, at no dice if it is not on their sheet."""

    name: Name
    text: Text = ""
    defensive: Annotated[bool, Meta(description="Whether a player may choose to defend with it.")] = False


class Budget(Record, frozen=True):
    """The most that a player may put on a character of their own making."""

    attribute_points: Amount
    highest_attribute: Amount
    skill_points: Amount
    highest_skill: Amount


class Tradition(Record, frozen=True):
    """The school of magic behind a suit."""

    name: Name
    text: Text = ""


class SpellEffect(Word):
    """What a spell's `amount` is: Wounds healed, armour added, Wounds dealt, dice taken, or nothing to count."""

    HEAL = "heal"
    WARD = "ward"
    DAMAGE = "damage"
    HEX = "hex"
    DECLARED = "declared"


class Spell(Record, frozen=True):
    """What one card does."""

    name: Name
    effect: SpellEffect = SpellEffect.DECLARED
    amount: Amount = 0
    difficulty: Difficulty = 2
    text: Text = ""


class SurgeEffect(Word):
    """What Wild Magic does to whoever played the Joker, `amount` times over."""

    WOUND = "wound"
    DISCARD = "discard"
    FEWER_DICE = "fewer_dice"
    DISPLAY = "display"
    MORE_DICE = "more_dice"
    DRAW = "draw"


class Surge(Record, frozen=True):
    """One line of the Wild Magic table."""

    name: Name
    effect: SurgeEffect = SurgeEffect.DISPLAY
    amount: SkillDice = 1
    text: Text = ""


class Thing(Record, frozen=True, kw_only=True, tag_field="kind"):
    """What every item has."""

    name: Name
    text: Text = ""


class Weapon(Thing, frozen=True, kw_only=True, tag="weapon"):
    """Deals fixed Wounds, and names the pair that it is usually rolled with."""

    damage: Amount
    attribute: Name = BODY
    skill: Name = MELEE


class Armour(Thing, frozen=True, kw_only=True, tag="armour"):
    """Takes its rating off the Wounds of each blow. The best one held counts."""

    rating: Amount


class Potion(Thing, frozen=True, kw_only=True, tag="potion"):
    """Heals Wounds, and is gone after its last dose."""

    heals: Amount = 0
    doses: Rating = 1


class Scroll(Thing, frozen=True, kw_only=True, tag="scroll"):
    """Casts one spell without a roll, and is destroyed."""

    spell: SpellCard

    def __post_init__(self) -> None:
        _require_spell_card(self.spell)


class Wand(Thing, frozen=True, kw_only=True, tag="wand"):
    """A wand or staff: one casting roll a day, for one spell."""

    spell: SpellCard

    def __post_init__(self) -> None:
        _require_spell_card(self.spell)


class Spellbook(Thing, frozen=True, kw_only=True, tag="spellbook"):
    """Adds cards of one suit to each day's hand."""

    suit: Suit
    cards: Annotated[int, Meta(ge=1, le=13)] = 1


class Gear(Thing, frozen=True, kw_only=True, tag="gear"):
    """Anything else. What it does is declared; with `charges`, its uses are counted."""

    charges: Amount | None = None


Item = Weapon | Armour | Potion | Scroll | Wand | Spellbook | Gear
ItemGiven = Annotated[Name | Item, Meta(description="A content id or name, or an item written out.")]
ItemsGiven = Annotated[tuple[ItemGiven, ...], Meta(max_length=20)]


class Creature(Record, frozen=True, kw_only=True):
    """An enemy, ready to be added to the game."""

    name: Name
    attributes: Attributes
    skills: Skills = {}
    traditions: Traditions = ()
    items: ItemsGiven = ()
    movement: Amount = 5
    text: Text = ""


class ValoriaContent(Content, frozen=True, kw_only=True):
    """The library of a game. Spells are keyed by card id, traditions by suit and Wild Magic by die face.

    The only budget has the id `player`.
    """

    attributes: dict[Id, Attribute] = {}
    skills: dict[Id, Skill] = {}
    budgets: dict[Id, Budget] = {}
    traditions: dict[Id, Tradition] = {}
    spells: dict[Id, Spell] = {}
    wild_magic: dict[Id, Surge] = {}
    items: dict[Id, Item] = {}
    bestiary: dict[Id, Creature] = {}

    def __post_init__(self) -> None:
        for card in self.spells:
            _require_spell_card(card)
        if not set(self.traditions) <= set(Suit):
            raise ValueError("A tradition's id is its suit: hearts, diamonds, clubs or spades")
        if not set(self.wild_magic) <= set("123456"):
            raise ValueError("A line of Wild Magic has a face for its id, from 1 to 6")
        if not set(self.budgets) <= {"player"}:
            raise ValueError("The only budget is `player`")


def _require_spell_card(card: str) -> None:
    if card not in SUIT_OF:
        raise ValueError(f"`{card}` is not a spell's card. They run from `2_of_hearts` to `ace_of_spades`")
