"""An attack is over within its act. What it leaves is a matter of Wounds and effects."""

from events.valoria.attacks import AttackEvent
from projections.valoria.state import ValoriaTable


def evolve(table: ValoriaTable, event: AttackEvent) -> ValoriaTable:
    return table
