"""The fold of sheets: who there is, their Wounds, effects and items."""

from typing import Any, assert_never

from msgspec.structs import asdict, replace

from events.valoria.characters import CharacterCreated, CharacterRemoved, SheetEdited
from events.valoria.effects import EffectEnded, EffectEvent, EffectGained
from events.valoria.every import SheetEvent
from events.valoria.items import ItemCharged, ItemEvent, ItemGained, ItemLost, ItemUsed
from events.valoria.wounds import Healed, Wounded, WoundEvent
from projections.table import without
from projections.valoria.state import Sheet, ValoriaTable


def evolve(table: ValoriaTable, event: SheetEvent) -> ValoriaTable:
    id_ = event.character
    match event:
        case CharacterCreated():
            sheet = Sheet(id=id_, **without(asdict(event), "character"))
            return replace(table, sheets=table.sheets | {id_: sheet}, hands=table.hands | {id_: ()})
        case CharacterRemoved():
            calls = {call.prompt: call for call in table.calls.values() if call.character != id_}
            return replace(table, sheets=without(table.sheets, id_), hands=without(table.hands, id_), calls=calls)
        case _:
            return replace(table, sheets=table.sheets | {id_: _changed(table.sheets[id_], event)})


def edits(event: SheetEdited) -> dict[str, Any]:
    """The fields of the sheet that took a new value."""
    fields = asdict(event).items()
    return {name: value for name, value in fields if value is not None and name not in ("character", "reason")}


def _changed(sheet: Sheet, event: SheetEdited | WoundEvent | EffectEvent | ItemEvent) -> Sheet:
    match event:
        case SheetEdited():
            return replace(sheet, **edits(event))
        case Wounded() | Healed():
            return replace(sheet, wounds=event.wounds, condition=event.condition)
        case EffectGained():
            return replace(sheet, effects=(*sheet.effects, event.effect))
        case EffectEnded():
            return replace(sheet, effects=tuple([effect for effect in sheet.effects if effect.id != event.effect]))
        case ItemGained():
            return replace(sheet, items=sheet.items | {event.held.id: event.held})
        case ItemLost():
            return replace(sheet, items=without(sheet.items, event.item))
        case ItemUsed() | ItemCharged():
            held = replace(sheet.items[event.item], charges=event.charges)
            return replace(sheet, items=sheet.items | {held.id: held})
        case _:
            assert_never(event)
