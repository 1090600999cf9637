"""Folds for Lore and Misconceptions."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicles_rpg.lore import LoreEvent, LoreRecalled, LoreWritten
from projections.chronicles_rpg.state import Recall, RpgTable
from projections.table import without


def evolve(table: RpgTable, event: LoreEvent) -> RpgTable:
    match event:
        case LoreWritten():
            others = {id_: lore for id_, lore in table.lore.items() if id_.partition(".")[0] != event.id}
            return replace(table, lore=others | event.entries)
        case LoreRecalled():
            own = table.recalls.get(event.character, {})
            # Kept in the order of learning, so that a fruitless try leaves no mark on what a player sees.
            own = without(own, str(event.lore)) | {str(event.lore): Recall(bool(event.faces), event.belief)}
            return replace(table, recalls=table.recalls | {event.character: own})
        case _:
            assert_never(event)
