"""The effects on a sheet, oldest first."""

from typing import assert_never

from msgspec.structs import replace

from events.valoria.effects import EffectEnded, EffectEvent, EffectGained
from projections.valoria.state import ValoriaTable


def evolve(table: ValoriaTable, event: EffectEvent) -> ValoriaTable:
    sheet = table.sheets[event.character]
    match event:
        case EffectGained():
            effects = (*sheet.effects, event.effect)
        case EffectEnded():
            effects = tuple([effect for effect in sheet.effects if effect.id != event.effect])
        case _:
            assert_never(event)
    return table.with_sheet(replace(sheet, effects=effects))
