"""Losing and regaining HP, going down and getting up."""

from typing import Annotated, Literal

from msgspec import Meta

from events.chronicle.words import Harm, Line, Who
from events.messages import Command, Event
from events.words import ADDED, Amount, Name

Relief = Literal["healing", "item", "talent", "spell", "breather", "rest"]


class TakeDamage(Command, frozen=True, tag="chronicle.take_damage"):
    """Lose HP outright, with no Defend and no armour."""

    character: Who
    amount: Amount
    reason: Line | None = None


class Heal(Command, frozen=True, tag="chronicle.heal"):
    """GM: give a hero, a friend or an enemy HP back, from a source that the game does not track."""

    character: Who
    amount: Amount
    reason: Line | None = None


class Breather(Command, frozen=True, tag="chronicle.breather"):
    """After a fight or tense scene: regain half of max HP, and once-per-fight talents."""

    character: Who


class Rest(Command, frozen=True, tag="chronicle.rest"):
    """Sleep through a safe night: all HP back for one Rations, or half without."""

    character: Who


class Rise(Command, frozen=True, tag="chronicle.rise"):
    """GM: outside a fight, a hero who is down gets up, scarred and on 1 HP."""

    character: Who


class NameScar(Command, frozen=True, tag="chronicle.name_scar"):
    """Write the words of a new Scar."""

    character: Who
    text: Annotated[Name | None, Meta(description="Required. A prompt's option leaves it for you to fill in.")] = None
    scar: Annotated[Name | None, Meta(description="The Scar's id; else the oldest without words.")] = None


class Die(Command, frozen=True, tag="chronicle.die"):
    """Agree to your hero's death. Nobody else can, not even the GM."""

    character: Who
    text: Annotated[Line | None, Meta(description="How it happens.")] = None
    while_down: Annotated[bool, Meta(description="Filled in by the server: the hero was down."), ADDED] = False


class HpLost(Event, frozen=True, kw_only=True, tag="chronicle.hp_lost"):
    """A hero lost `amount` HP, which is never more than they had."""

    character: str
    amount: int
    cause: Harm
    enemy: str | None = None
    reason: str | None = None


class HpRegained(Event, frozen=True, tag="chronicle.hp_regained"):
    """A hero regained `amount` HP, which never takes them past their maximum."""

    character: str
    amount: int
    cause: Relief
    reason: str | None = None


class MaxHpChanged(Event, frozen=True, tag="chronicle.max_hp_changed"):
    """A hero has a new maximum, and current HP moved by `hp_change`."""

    character: str
    max_hp: int
    hp_change: int


class HeroFell(Event, frozen=True, tag="chronicle.hero_fell"):
    """A hero reached 0 HP."""

    character: str
    enemy: str | None = None


class HeroRose(Event, frozen=True, tag="chronicle.hero_rose"):
    """A hero got up, with `hp` and a Scar that has yet to be written."""

    character: str
    hp: int
    scar: str


class ScarNamed(Event, frozen=True, tag="chronicle.scar_named"):
    """A Scar got its words."""

    character: str
    scar: str
    text: str


class HeroDied(Event, frozen=True, tag="chronicle.hero_died"):
    """A hero died, by their player's choice."""

    character: str
    text: str | None


class Recovered(Event, frozen=True, tag="chronicle.recovered"):
    """A hero took a Breather or a Rest. Its effects follow."""

    character: str
    kind: Literal["breather", "rest", "hungry_rest"]


HealthEvent = HpLost | HpRegained | MaxHpChanged | HeroFell | HeroRose | ScarNamed | HeroDied | Recovered
