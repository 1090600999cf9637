"""The fold of called rolls."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicle.calls import CallAnswered, CallEvent, RollCalled
from projections.chronicle.state import ChronicleTable
from projections.table import without


def evolve(table: ChronicleTable, event: CallEvent) -> ChronicleTable:
    match event:
        case RollCalled():
            return replace(table, calls=table.calls | {event.prompt: event})
        case CallAnswered():
            return replace(table, calls=without(table.calls, event.prompt))
        case _:
            assert_never(event)
