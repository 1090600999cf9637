"""Folds for Empowering and Golden Opportunities."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicles_rpg.empowering import Empowered, EmpoweringEvent, OpportunityDefined, OpportunityEarned
from projections.chronicles_rpg.folds.actions import with_side_of
from projections.chronicles_rpg.state import RpgTable
from projections.table import without


def evolve(table: RpgTable, event: EmpoweringEvent) -> RpgTable:
    match event:
        case Empowered():
            return with_side_of(table, event.roll, event.character, empowered=True, golden=event.golden)
        case OpportunityEarned():
            return replace(table, opportunities=table.opportunities | {event.roll: event.character})
        case OpportunityDefined():
            return replace(table, opportunities=without(table.opportunities, event.roll))
        case _:
            assert_never(event)
