"""Folds for Fates and Criticals."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicles_rpg.fates import CriticalSpent, FateEvent, FateSpent, FatesRolled, FrictionAdded
from projections.chronicles_rpg.folds.actions import added_to_blow
from projections.chronicles_rpg.state import RpgTable, less_one


def evolve(table: RpgTable, event: FateEvent) -> RpgTable:
    match event:
        case FateSpent():
            sheet = table.sheets[event.character]
            table = table.with_sheet(sheet.id, fates=less_one(sheet.fates, event.fate))
            if event.roll is None:
                return table.with_sheet(sheet.id, critical_faces=tuple(sorted({*sheet.critical_faces, event.fate})))
            return table.with_action(event.roll, fated=(*table.actions[event.roll].fated, event.camp))
        case CriticalSpent():
            table = table.with_sheet(event.character, criticals=max(0, table.sheets[event.character].criticals - 1))
            if event.roll is None:
                # Buying a Benefit ends the chance to Glimpse the Action, which would refund the Critical and keep the
                # Benefit.
                return replace(table, hindsight=None)
            return added_to_blow(table, event.roll, "critical", 1)
        case FrictionAdded():
            return table.with_sheet(event.character, friction=table.sheets[event.character].friction + event.amount)
        case FatesRolled():
            return table.with_sheet(event.character, fates=event.fates, glimpses=event.glimpses, critical_faces=(6,))
        case _:
            assert_never(event)
