"""Folds for Sustained Actions."""

from typing import assert_never

from events.chronicles_rpg.work import ImpactGrew, WorkChanged, WorkEnded, WorkEvent, WorkStarted
from projections.chronicles_rpg.state import RpgTable
from projections.table import without


def evolve(table: RpgTable, event: WorkEvent) -> RpgTable:
    sheet = table.sheets[event.character]
    match event:
        case WorkStarted() | WorkChanged():
            return table.with_sheet(sheet.id, works=sheet.works | {event.id: event.work})
        case WorkEnded():
            return table.with_sheet(sheet.id, works=without(sheet.works, event.id))
        case ImpactGrew():
            groups = sheet.groups | {event.impact: event.group}
            return table.with_sheet(sheet.id, groups=groups, boostable=event.impact if event.boostable else None)
        case _:
            assert_never(event)
