"""Items in words."""

from collections.abc import Iterator
from typing import assert_never

from events.valoria.items import ItemCharged, ItemEvent, ItemGained, ItemLost, ItemUsed
from projections.prose import because, counted
from projections.valoria.wording import ActView


def narrate(view: ActView, event: ItemEvent) -> Iterator[str]:
    name = view.name(event.character)
    match event:
        case ItemGained():
            yield because(f"{name} gets {event.held.item.name}", event.reason)
        case ItemLost(cause="used_up"):
            yield f"{event.name} is used up."
        case ItemLost():
            yield because(f"{name} no longer has {event.name}", event.reason)
        case ItemUsed():
            target = f" on {view.name(event.target)}" if event.target and event.target != event.character else ""
            left = f" ({counted(event.charges, 'use')} left)" if event.charges else ""
            left += f" ({counted(event.owed, 'use')} owed)" if event.owed else ""
            yield because(f"{name} uses {event.name}{target}{left}", event.effect)
        case ItemCharged():
            yield because(f"{name}'s {event.name} now has {counted(event.charges, 'use')}", event.reason)
        case _:
            assert_never(event)
