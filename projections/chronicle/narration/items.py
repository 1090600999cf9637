"""Items, in words."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicle.items import ItemEquipped, ItemEvent, ItemGained, ItemLost, ItemUsed
from projections.chronicle.views import ChronicleView
from projections.chronicle.wording import on_target, times
from projections.prose import because


def narrate(view: ChronicleView, event: ItemEvent) -> Iterator[str]:
    name = view.name_of(event.character)
    match event:
        case ItemGained():
            yield because(f"{name} gets {times(event.rules.name, event.count)}", event.reason)
        case ItemLost():
            yield because(f"{name} parts with {times(event.name, event.count)}", event.reason)
        case ItemEquipped():
            yield f"{name} {'equips' if event.equipped else 'puts away'} {event.name}."
        case ItemUsed():
            yield f"{name} uses {event.name}{on_target(view, event.character, event.target)}."
        case _:
            assert_never(event)
