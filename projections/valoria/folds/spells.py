"""A spell is in the state only while it waits on a counterspell."""

from typing import assert_never

from msgspec.structs import replace

from events.valoria.spells import SpellCast, SpellEvent, SpellSettled, WildMagicRolled, WindowOpened
from projections.table import without
from projections.valoria.state import ValoriaTable


def evolve(table: ValoriaTable, event: SpellEvent) -> ValoriaTable:
    match event:
        case WindowOpened(spell=spell):
            return replace(table, windows=table.windows | {spell.roll: spell})
        case SpellSettled():
            return replace(table, windows=without(table.windows, event.roll))
        case SpellCast() | WildMagicRolled():
            return table
        case _:
            assert_never(event)
