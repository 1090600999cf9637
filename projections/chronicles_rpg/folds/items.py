"""Folds for items."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicles_rpg.items import ItemEvent, ItemGained, ItemLost, ItemWielded
from events.chronicles_rpg.sheets import Group
from projections.chronicles_rpg.state import RpgTable
from projections.table import without


def evolve(table: RpgTable, event: ItemEvent) -> RpgTable:
    match event:
        case ItemGained():
            return with_groups(table, event.character, {event.item: event.group})
        case ItemLost():
            sheet = table.sheets[event.character]
            boostable = None if sheet.boostable == event.item else sheet.boostable
            return table.with_sheet(sheet.id, groups=without(sheet.groups, event.item), boostable=boostable)
        case ItemWielded():
            item = replace(table.sheets[event.character].groups[event.item], wielded=event.wielded)
            return with_groups(table, event.character, {event.item: item})
        case _:
            assert_never(event)


def with_groups(table: RpgTable, character: str, groups: dict[str, Group]) -> RpgTable:
    return table.with_sheet(character, groups=table.sheets[character].groups | groups)
