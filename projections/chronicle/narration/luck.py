"""Luck, in words."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicle.luck import LuckEvent, LuckGained, LuckSpent
from projections.chronicle.views import ChronicleView
from projections.prose import because


def narrate(view: ChronicleView, event: LuckEvent) -> Iterator[str]:
    name = view.name_of(event.character)
    match event:
        case LuckGained():
            why = {
                "trait": f' for the trouble caused by "{event.about}"',
                "goal": " for a sacrifice to the Goal",
                "bond": f" for the Bond with {view.name_of(event.hurt)}" if event.hurt else f' for "{event.about}"',
            }.get(event.cause, "")
            deed = f"{name} gains 1 Luck{why}" if event.amount else f"{name} would gain Luck{why}, but is at the limit"
            deed = f"{name} earns 1 Luck{why}, which pays for Luck already spent" if event.repaid else deed
            yield because(deed, event.reason)
        case LuckSpent():
            bought = "another success" if event.cause == "extra_success" else "a second Trait or Bond"
            unpaid = f"{name} has no Luck to spend, but still gets {bought}{' and owes 1 Luck' if event.owed else ''}."
            yield f"{name} spends 1 Luck for {bought}." if event.amount else unpaid
        case _:
            assert_never(event)
