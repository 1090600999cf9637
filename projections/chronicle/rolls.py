"""The folds of what waits for an answer: pending rolls, calls, offers of help, and costs."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicle.costs import CostChosen, CostDue, CostEvent, CostsOffered, PromptClosed
from events.chronicle.rolls import (
    CallAnswered,
    Guard,
    HelpGiven,
    HelpOffered,
    RollCalled,
    Rolled,
    RollEvent,
    RollSettled,
)
from events.chronicle.words import TurnPart
from projections.chronicle.combat import turn_used
from projections.chronicle.state import Chronicle
from projections.table import without

# A GM names a cost soon after the roll or not at all, so older rolls are let go.
SETBACKS_KEPT = 12


def price_prompt(roll: int) -> str:
    return f"{roll}.price"


def donation_prompt(roll: int) -> str:
    return f"{roll}.donation"


def evolve_rolls(table: Chronicle, event: RollEvent) -> Chronicle:
    match event:
        case Rolled():
            if isinstance(event.purpose, Guard):
                table = replace(table, threats=without(table.threats, event.purpose.prompt))
            return replace(table, rolls=table.rolls | {event.roll: event}) if event.pending else table
        case RollSettled():
            return replace(table, rolls=without(table.rolls, event.roll)) if event.roll in table.rolls else table
        case RollCalled():
            return replace(table, calls=table.calls | {event.prompt: event})
        case CallAnswered():
            return replace(table, calls=without(table.calls, event.prompt))
        case HelpOffered():
            others = without(table.helping, event.character)
            return replace(table, helping=others | {event.character: event.to} if event.to else others)
        case HelpGiven():
            table = replace(table, helping=without(table.helping, event.character))
            return turn_used(table, event.character, TurnPart.ROLL)
        case _:
            assert_never(event)


def evolve_costs(table: Chronicle, event: CostEvent) -> Chronicle:
    match event:
        case CostDue():
            return replace(table, setbacks=(*table.setbacks, event)[-SETBACKS_KEPT:])
        case CostsOffered():
            return replace(table, offers=table.offers | {event.prompt: event})
        case CostChosen():
            return replace(table, offers=without(table.offers, event.prompt))
        case PromptClosed(prompt=prompt):
            return replace(
                table,
                threats=without(table.threats, prompt),
                calls=without(table.calls, prompt),
                offers=without(table.offers, prompt),
                prices={roll: one for roll, one in table.prices.items() if price_prompt(roll) != prompt},
                donations={roll: one for roll, one in table.donations.items() if donation_prompt(roll) != prompt},
            )
        case _:
            assert_never(event)
