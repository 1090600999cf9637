"""What lingers on a character for a roll or a turn: help, hexes, wards and stances."""

from typing import Annotated, Literal

from msgspec import Meta

from events.messages import Command, Event, Record
from events.valoria.content import Spell
from events.words import Name, Text, Word

ExtraDice = Annotated[int, Meta(ge=-20, le=20)]
Ending = Literal["used", "lapsed", "lifted"]


class EffectKind(Word):
    """Where an effect came from, which decides what it applies to and when it ends."""

    ASSIST = "assist"
    BONUS = "bonus"
    HEX = "hex"
    WILD_MAGIC = "wild_magic"
    DEFEND = "defend"
    DEFENSIVE_CASTING = "defensive_casting"
    WARD = "ward"
    SPELL_WEAPON = "spell_weapon"


class Effect(Record, frozen=True):
    """`amount` is dice gained or lost, or a ward's armour. `source` is the character behind it."""

    id: str
    kind: EffectKind
    name: str
    amount: int
    source: str | None = None
    spell: Annotated[Spell | None, Meta(description="What a Spell Weapon carries.")] = None


class Assist(Command, frozen=True, tag="valoria.assist"):
    """The Assist action: another character rolls one more die on their next action."""

    character: Name
    target: Name


class Defend(Command, frozen=True, tag="valoria.defend"):
    """The Defend action: each defence has an extra die, until this character's turn comes round."""

    character: Name


class GrantBonus(Command, frozen=True, tag="valoria.grant_bonus"):
    """GM: reward a good idea with dice on a character's next action, or hinder it with a negative number."""

    character: Name
    dice: ExtraDice
    reason: Name


class EndEffect(Command, frozen=True, tag="valoria.end_effect"):
    """GM: lift one of a character's effects."""

    character: Name
    effect: Annotated[Name, Meta(description="Its id or name.")]
    reason: Text | None = None


class EffectGained(Event, frozen=True, tag="valoria.effect_gained"):
    """An effect came upon a character."""

    character: str
    effect: Effect


class EffectEnded(Event, frozen=True, tag="valoria.effect_ended"):
    """An effect was used up, ran out, or was lifted by the GM."""

    character: str
    effect: str
    name: str
    cause: Ending
    reason: str | None = None


EffectEvent = EffectGained | EffectEnded
