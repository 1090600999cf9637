"""Attacks in words. The rolls tell whether one hits."""

from collections.abc import Iterator

from events.valoria.attacks import AttackEvent
from projections.valoria.wording import ActView


def narrate(view: ActView, event: AttackEvent) -> Iterator[str]:
    weapon = event.weapon + (f", carrying {event.spell}" if event.spell else "")
    yield f"{view.name(event.character)} attacks {view.name(event.target)} ({weapon})."
