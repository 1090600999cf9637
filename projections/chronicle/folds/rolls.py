"""The fold of pending rolls and offers of help."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicle.rolls import Guard, HelpGiven, HelpOffered, Rolled, RollEvent, RollSettled
from events.chronicle.words import TurnPart
from projections.chronicle.folds.turns import turn_used
from projections.chronicle.state import ChronicleTable
from projections.table import without


def evolve(table: ChronicleTable, event: RollEvent) -> ChronicleTable:
    match event:
        case Rolled():
            if isinstance(event.purpose, Guard):
                table = replace(table, threats=without(table.threats, event.purpose.prompt))
            return replace(table, rolls=table.rolls | {event.roll: event}) if event.pending else table
        case RollSettled():
            return replace(table, rolls=without(table.rolls, event.roll)) if event.roll in table.rolls else table
        case HelpOffered():
            others = without(table.helping, event.character)
            return replace(table, helping=others | {event.character: event.to} if event.to else others)
        case HelpGiven():
            table = replace(table, helping=without(table.helping, event.character))
            return turn_used(table, event.character, TurnPart.ROLL)
        case _:
            assert_never(event)
