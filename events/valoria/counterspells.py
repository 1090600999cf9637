"""Countering a spell, or letting it go by."""

from typing import Annotated

from msgspec import Meta

from events.messages import Command, Event
from events.valoria.rolls import Contest
from events.valoria.words import CardName
from events.words import ADDED, ActNumber, Name

Casting = Annotated[ActNumber | None, Meta(description="The act that cast the spell. By default, the oldest open.")]


class Counterspell(Contest, frozen=True, kw_only=True, tag="valoria.counterspell"):
    """Give up a Joker or a card that follows the spell's suit, and try to beat the caster at Mind + Magic."""

    card: CardName
    roll: Casting = None


class PassCounter(Command, frozen=True, tag="valoria.pass_counter"):
    """Let a spell go by."""

    character: Name
    roll: Casting = None


class CloseWindow(Command, frozen=True, tag="valoria.close_window"):
    """GM: stop waiting for counterspells, and let the spell take effect."""

    roll: Casting = None


class CounterTried(Event, frozen=True, tag="valoria.counter_tried"):
    """A character used their one try against a spell."""

    roll: int
    character: str
    name: str
    joker: bool
    wild_die: Annotated[int | None, ADDED, Meta(description="The Wild Magic die of that Joker.")] = None


class CounterPassed(Event, frozen=True, tag="valoria.counter_passed"):
    """A character let a spell go by, or could no longer stop it."""

    roll: int
    character: str
    name: str


CounterspellEvent = CounterTried | CounterPassed
