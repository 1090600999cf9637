"""Folds for Tags and Presence."""

from typing import assert_never

from events.chronicles_rpg.tags import PresenceChecked, TagAdded, TagEvent, TagRemoved, TagsSuppressed
from projections.chronicles_rpg.state import RpgTable, less_one


def evolve(table: RpgTable, event: TagEvent) -> RpgTable:
    sheet = table.sheets[event.character]
    match event:
        case TagAdded():
            return table.with_sheet(sheet.id, tags=(*sheet.tags, event.tag))
        case TagRemoved():
            return table.with_sheet(sheet.id, tags=less_one(sheet.tags, event.tag))
        case TagsSuppressed():
            return table.with_sheet(sheet.id, suppressed=event.tags)
        case PresenceChecked():
            return table
        case _:
            assert_never(event)
