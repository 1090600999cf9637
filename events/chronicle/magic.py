"""Spells, their Price, and Debts."""

from typing import Annotated

from msgspec import Meta

from events.chronicle.rolls import Free, TargetCommand
from events.chronicle.words import Line, RollNumber, Small, SpellLink, Who
from events.messages import Command, Event, Record
from events.words import ADDED, Amount, Name


class Cast(TargetCommand, frozen=True, kw_only=True, tag="chronicle.cast"):
    """Cast a spell on the Stat of the hero's school. During a fight, that uses the turn's roll."""

    link: Annotated[SpellLink, Meta(description="The best link that the caster has to the target.")]
    effect: Annotated[Line | None, Meta(description="What the spell is meant to do.")] = None
    spell: Annotated[Name | None, Meta(description="A spell from the content, for damage or healing.")] = None
    target: Who | None = None
    damage: Annotated[Small | None, Meta(description="GM: damage for each success.")] = None
    heals: Annotated[Small | None, Meta(description="GM: HP moved for each success.")] = None
    donor: Annotated[Who | None, Meta(description="Whose HP a healing spell moves; the caster's by default.")] = None
    donor_agreed: Annotated[bool, Meta(description="Filled in by the server: the donor need not be asked.")] = False
    weakness: Annotated[bool, Meta(description="It uses the enemy's weakness.")] = False
    free: Free = False


class PayPrice(Command, frozen=True, tag="chronicle.pay_price"):
    """Pay a spell's Price now."""

    roll: RollNumber


class DeferPrice(Command, frozen=True, tag="chronicle.defer_price"):
    """Turn a spell's Price into a Debt."""

    roll: RollNumber


class CallDebt(Command, frozen=True, tag="chronicle.call_debt"):
    """GM: call a Debt in, as its weight in HP or as a turn of the story."""

    debt: Annotated[Name, Meta(description="The Debt's id.")]
    payer: Annotated[Who | None, Meta(description="Who pays; the debtor by default.")] = None
    consequence: Annotated[Line | None, Meta(description="What happens instead of any loss of HP.")] = None


class EditDebt(Command, frozen=True, tag="chronicle.edit_debt"):
    """GM: set a Debt's weight. At 0 it is forgiven."""

    debt: Annotated[Name, Meta(description="The Debt's id.")]
    weight: Amount
    reason: Line | None = None


class DonationTerms(Record, frozen=True):
    """What a donor was asked: that `character` give up to `amount` HP to `target`."""

    character: Name
    target: Name
    amount: Annotated[int, Meta(ge=0, le=1_000_000_000)]


class Donate(Command, frozen=True, tag="chronicle.donate"):
    """Give, or refuse, the HP that a healing spell asks of your hero."""

    roll: RollNumber
    agree: bool = True
    terms: Annotated[DonationTerms | None, Meta(description="Filled in by the server."), ADDED] = None


class PriceOwed(Event, frozen=True, tag="chronicle.price_owed"):
    """A spell worked, and its caster can choose to pay or defer."""

    roll: int
    character: str
    amount: int
    effect: str | None


class PriceGrew(Event, frozen=True, tag="chronicle.price_grew"):
    """A Goal step came while a Price was neither paid nor deferred, and made it heavier."""

    roll: int
    character: str
    amount: int


class PricePaid(Event, frozen=True, tag="chronicle.price_paid"):
    """A Price was paid; `forced` if the caster had no room for another Debt. The loss of HP follows."""

    roll: int
    character: str
    forced: bool


class PriceDeferred(Event, frozen=True, tag="chronicle.price_deferred"):
    """A Price became a Debt. One that came with an imported hero has no `roll`."""

    debt: str
    roll: int | None
    character: str
    weight: int
    text: str | None


class DebtGrew(Event, frozen=True, tag="chronicle.debt_grew"):
    """A Goal step made a Debt heavier."""

    debt: str
    character: str
    weight: int


class DebtEdited(Event, frozen=True, tag="chronicle.debt_edited"):
    """The GM set a Debt's weight. At 0 it is gone."""

    debt: str
    character: str
    weight: int
    reason: str | None


class DebtCalled(Event, frozen=True, tag="chronicle.debt_called"):
    """A Debt was called in and is gone."""

    debt: str
    character: str
    weight: int
    payer: str
    consequence: str | None


class DonationAsked(Event, frozen=True, tag="chronicle.donation_asked"):
    """A healing spell waits for `character` to give up to `amount` HP to `target`."""

    roll: int
    character: str
    target: str
    amount: int


class DonationAnswered(Event, frozen=True, tag="chronicle.donation_answered"):
    """A donor agreed or refused."""

    roll: int
    character: str
    agreed: bool


MagicEvent = (
    PriceOwed
    | PriceGrew
    | PricePaid
    | PriceDeferred
    | DebtGrew
    | DebtEdited
    | DebtCalled
    | DonationAsked
    | DonationAnswered
)
