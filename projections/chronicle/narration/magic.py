"""Prices, Debts and requests for HP, in words."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicle.magic import (
    DebtCalled,
    DebtEdited,
    DebtGrew,
    DonationAnswered,
    DonationAsked,
    MagicEvent,
    PriceDeferred,
    PriceGrew,
    PriceOwed,
    PricePaid,
)
from projections.chronicle.views import ChronicleView
from projections.prose import because, sentence


def narrate(view: ChronicleView, event: MagicEvent) -> Iterator[str]:
    name = view.name_of(event.character)
    match event:
        case PriceOwed():
            yield f"The spell's Price is {event.amount} HP, now or as a Debt."
        case PriceGrew():
            yield f"The Price that {name} has yet to pay grows to {event.amount} HP."
        case PricePaid(forced=True):
            yield f"{name} can defer no more, and pays the Price."
        case PricePaid():
            yield f"{name} pays the Price of the spell from act {event.roll}."
        case PriceDeferred(roll=None):
            yield because(f"{name} owes a Debt of weight {event.weight}", event.text)
        case PriceDeferred():
            yield f"{name} defers the Price, and owes a Debt."
        case DebtGrew():
            yield f"A Debt of {name}'s grows to weight {event.weight}."
        case DebtEdited():
            change = f"now has weight {event.weight}" if event.weight else "is forgiven"
            yield because(f"A Debt of {name}'s {change}", event.reason)
        case DebtCalled():
            payer = "" if event.payer == event.character else f", and it falls on {view.name_of(event.payer)}"
            yield f"{name}'s Debt of weight {event.weight} is called in{payer}."
            if event.consequence:
                yield sentence(event.consequence)
        case DonationAsked():
            yield f"The spell asks {name} for up to {event.amount} HP for {view.name_of(event.target)}."
        case DonationAnswered():
            yield f"{name} {'agrees' if event.agreed else 'refuses'} to give HP."
        case _:
            assert_never(event)
