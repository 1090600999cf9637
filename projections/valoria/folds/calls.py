"""The rolls that the GM is waiting for."""

from typing import assert_never

from msgspec.structs import replace

from events.valoria.calls import CallClosed, CallEvent, RollCalled
from projections.table import without
from projections.valoria.state import ValoriaTable


def evolve(table: ValoriaTable, event: CallEvent) -> ValoriaTable:
    match event:
        case RollCalled():
            return replace(table, calls=table.calls | {event.prompt: event})
        case CallClosed():
            return replace(table, calls=without(table.calls, event.prompt))
        case _:
            assert_never(event)
