"""Folds for Squads."""

from typing import assert_never

from events.chronicles_rpg.squads import SquadEvent, SquadJoined, SquadLeft
from projections.chronicles_rpg.state import RpgTable


def evolve(table: RpgTable, event: SquadEvent) -> RpgTable:
    match event:
        case SquadJoined():
            return table.with_sheet(event.character, squad=event.squad, leaving_squad=False)
        case SquadLeft():
            return table.with_sheet(
                event.character, squad=event.squad if event.pending else None, leaving_squad=event.pending
            )
        case _:
            assert_never(event)
