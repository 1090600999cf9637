"""The fold of Prices, Debts and requests for HP."""

from typing import assert_never

from msgspec.structs import replace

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
from projections.chronicle.state import ChronicleTable, Debt
from projections.table import without


def evolve(table: ChronicleTable, event: MagicEvent) -> ChronicleTable:
    match event:
        case PriceOwed():
            return replace(table, prices=table.prices | {event.roll: event})
        case PriceGrew():
            price = replace(table.prices[event.roll], amount=event.amount)
            return replace(table, prices=table.prices | {event.roll: price})
        case PricePaid():
            return replace(table, prices=without(table.prices, event.roll))
        case PriceDeferred():
            debt = Debt(event.debt, event.character, event.weight, event.text)
            prices = table.prices if event.roll is None else without(table.prices, event.roll)
            return replace(table, prices=prices, debts=table.debts | {debt.id: debt})
        case DebtCalled() | DebtEdited(weight=0):
            return replace(table, debts=without(table.debts, event.debt))
        case DebtGrew() | DebtEdited():
            debt = replace(table.debts[event.debt], weight=event.weight)
            return replace(table, debts=table.debts | {debt.id: debt})
        case DonationAsked():
            return replace(table, donations=table.donations | {event.roll: event})
        case DonationAnswered():
            return replace(table, donations=without(table.donations, event.roll))
        case _:
            assert_never(event)
