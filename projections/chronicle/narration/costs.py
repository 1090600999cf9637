"""Costs, in words."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicle.costs import CostChosen, CostDue, CostEvent, CostsOffered, PromptClosed
from events.chronicle.words import RollOutcome
from projections.chronicle.views import ChronicleView
from projections.chronicle.wording import cost_words
from projections.prose import because, listed

CLOSED = {"defend": "Defend", "roll": "roll", "cost": "bear the cost", "price": "pay the Price", "donation": "give HP"}


def narrate(view: ChronicleView, event: CostEvent) -> Iterator[str]:
    name = view.name_of(event.character)
    match event:
        case CostDue(helpers_only=True):
            yield f"{listed(map(view.name_of, event.helpers))} may share the trouble."
        case CostDue():
            if event.outcome is RollOutcome.PARTIAL:
                yield "It comes at a cost."
        case CostsOffered():
            names = {id_: sheet.name for id_, sheet in view.sheets.items()}
            costs = listed((f'"{cost_words(cost, names)}"' for cost in event.costs), "or")
            yield f"{name} must choose: {costs}." if len(event.costs) > 1 else f"The cost to {name} is {costs}."
        case CostChosen():
            yield because(f"{name} takes the cost", event.cost.text)
        case PromptClosed():
            yield because(f"{name} no longer has to {CLOSED[event.kind]}", event.reason)
        case _:
            assert_never(event)
