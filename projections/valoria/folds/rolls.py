"""A roll is settled as it falls, so nothing of it stays in the state."""

from events.valoria.rolls import RollEvent
from projections.valoria.state import ValoriaTable


def evolve(table: ValoriaTable, event: RollEvent) -> ValoriaTable:
    return table
