"""Casting, and Wild Magic."""

from typing import Annotated, Literal

from msgspec import Meta

from events.messages import Command, Event, Record
from events.valoria.content import Spell, Surge
from events.valoria.rolls import Check
from events.valoria.words import CardName, Suit
from events.words import ADDED, Name, Text

Counterers = Annotated[
    tuple[Name, ...], Meta(max_length=500, description="Filled in by the server: who is offered a counterspell.")
]
Unopposed = Annotated[bool, Meta(description="GM. Settle the spell at once, with no counterspell window.")]
Narrated = Annotated[Text | None, Meta(description="What it does in the story, in place of its numbers.")]
JokerSpell = Annotated[Name | None, Meta(description="With a Joker: the spell, or the card, that it stands for.")]
Means = Literal["card", "item", "spell_weapon"]
Result = Literal["worked", "failed", "countered"]


class Cast(Check, frozen=True, kw_only=True, tag="valoria.cast"):
    """The Cast action: play a card, and roll Mind + Magic against its spell's difficulty."""

    card: CardName
    spell: JokerSpell = None
    combo: Annotated[
        tuple[CardName, ...], Meta(max_length=12, description="House rule: the other cards of a run in its suit.")
    ] = ()
    target: Annotated[Name | None, Meta(description="For healing and wards, the caster by default.")] = None
    quick: Annotated[bool, Meta(description="Quick Cast: the minor action, at one die fewer.")] = False
    defensive: Annotated[bool, Meta(description="Defensive Casting: one die fewer, for one more in defence.")] = False
    effect: Narrated = None
    accept: Unopposed = False
    counterers: Counterers = ()
    needed: Annotated[
        bool, Meta(description="Filled in by the server: the card comes back if a ruling leaves it nothing to do.")
    ] = False


class ImbueWeapon(Command, frozen=True, kw_only=True, tag="valoria.imbue_weapon"):
    """Spell Weapon: begin the Attack action by playing a card, whose spell rides on the attack that follows."""

    character: Name
    card: CardName
    spell: JokerSpell = None
    accept: Unopposed = False
    counterers: Counterers = ()


class Working(Record, frozen=True, kw_only=True):
    """A spell that has not settled. `roll` is the act that cast it, and `spells` has each card's spell by card id."""

    roll: int
    character: str
    name: str
    means: Means
    suit: Suit
    spells: dict[str, Spell]
    target: str | None
    effect: str | None = None
    critical: bool = False
    waiting: Annotated[tuple[str, ...], Meta(description="Who may still try a counterspell.")] = ()
    jokers: Annotated[tuple[str, ...], Meta(description="Who rolls Wild Magic once it is settled.")] = ()
    wild_dice: Annotated[
        dict[str, int], ADDED, Meta(description="The Wild Magic die that fell as each played their Joker.")
    ] = {}


class SpellCast(Event, frozen=True, tag="valoria.spell_cast"):
    """A spell began."""

    spell: Working


class WindowOpened(Event, frozen=True, tag="valoria.window_opened"):
    """A spell waits on those who might counter it."""

    spell: Working


class SpellSettled(Event, frozen=True, tag="valoria.spell_settled"):
    """A spell worked, failed or was countered. What it does follows."""

    roll: int
    character: str
    name: str
    result: Result
    effect: str | None


class WildMagicRolled(Event, frozen=True, tag="valoria.wild_magic_rolled"):
    """Wild Magic was rolled, as the cost of a Joker. What it does follows."""

    character: str
    face: int
    surge: Surge


SpellEvent = SpellCast | WindowOpened | SpellSettled | WildMagicRolled
