"""Folds for Details."""

from events.chronicles_rpg.details import DetailEvent
from projections.chronicles_rpg.state import RpgTable


def evolve(table: RpgTable, event: DetailEvent) -> RpgTable:
    sheet = table.sheets[event.character]
    return table.with_sheet(sheet.id, details=sheet.details | {event.id: event.detail})
