"""Wounds and healing in words."""

from collections.abc import Iterator

from events.valoria.wounds import Healed, WoundEvent
from projections.prose import because, counted
from projections.valoria.wording import CONDITIONS, ActView


def narrate(view: ActView, event: WoundEvent) -> Iterator[str]:
    amount = counted(event.amount, "Wound") if event.amount else "no Wounds"
    if isinstance(event, Healed):
        change = f"heals {amount}"
    else:
        amount = "no more Wounds" if event.wounds == event.max_wounds and not event.amount else amount
        change = f"takes {amount}" + (f" after armour stops {event.blocked}" if event.blocked else "")
    state = f"{event.wounds}/{event.max_wounds}, {CONDITIONS[event.condition]}"
    yield because(f"{view.name(event.character)} {change} ({state})", event.reason)
