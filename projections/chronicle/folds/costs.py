"""The fold of costs, and of prompts that close unanswered."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicle.costs import CostChosen, CostDue, CostEvent, CostsOffered, PromptClosed
from projections.chronicle.state import ChronicleTable, donation_prompt, price_prompt
from projections.table import without

# A GM names a cost soon after the roll or not at all, so older rolls are let go.
SETBACKS_KEPT = 12


def evolve(table: ChronicleTable, event: CostEvent) -> ChronicleTable:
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
