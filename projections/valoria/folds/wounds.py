"""A sheet's Wounds, and the condition that they leave it in."""

from msgspec.structs import replace

from events.valoria.wounds import WoundEvent
from projections.valoria.state import ValoriaTable


def evolve(table: ValoriaTable, event: WoundEvent) -> ValoriaTable:
    return table.with_sheet(replace(table.sheets[event.character], wounds=event.wounds, condition=event.condition))
