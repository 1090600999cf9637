"""Folds for called Rolls."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicles_rpg.calls import CallClosed, CallEvent, RollCalled, Waived
from projections.chronicles_rpg.state import RpgTable
from projections.table import without


def evolve(table: RpgTable, event: CallEvent) -> RpgTable:
    match event:
        case RollCalled():
            return replace(table, calls=table.calls | {event.prompt: event})
        case CallClosed() | Waived():
            return replace(table, calls=without(table.calls, event.prompt))
        case _:
            assert_never(event)
