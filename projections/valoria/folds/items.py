"""The items on a sheet, and their uses."""

from typing import assert_never

from msgspec.structs import replace

from events.valoria.items import ItemCharged, ItemEvent, ItemGained, ItemLost, ItemUsed
from projections.table import without
from projections.valoria.state import ValoriaTable


def evolve(table: ValoriaTable, event: ItemEvent) -> ValoriaTable:
    sheet = table.sheets[event.character]
    match event:
        case ItemGained():
            items = sheet.items | {event.held.id: event.held}
        case ItemLost():
            items = without(sheet.items, event.item)
        case ItemUsed() | ItemCharged():
            items = sheet.items | {event.item: replace(sheet.items[event.item], charges=event.charges, owed=event.owed)}
        case _:
            assert_never(event)
    return table.with_sheet(replace(sheet, items=items))
