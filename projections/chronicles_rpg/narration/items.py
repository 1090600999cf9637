"""Sentences for items."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicles_rpg.items import ItemEvent, ItemGained, ItemLost, ItemWielded
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import group_name, name_in
from projections.prose import because


def narrate(view: RpgView, event: ItemEvent) -> Iterator[str]:
    who = name_in(view, event.character)
    match event:
        case ItemGained():
            yield because(f"{who} gains {event.group.name}", event.reason)
        case ItemLost():
            yield because(f"{who} no longer has {event.name}", event.reason)
        case ItemWielded():
            yield f"{who} {'wields' if event.wielded else 'puts away'} {group_name(view, event.character, event.item)}."
        case _:
            assert_never(event)
