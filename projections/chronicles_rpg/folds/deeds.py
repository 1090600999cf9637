"""Folds for Deeds and Twists."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicles_rpg.deeds import DeedEvent, DeedPerformed, TwistResolved
from projections.chronicles_rpg.folds.actions import resolved
from projections.chronicles_rpg.state import RpgTable


def evolve(table: RpgTable, event: DeedEvent) -> RpgTable:
    match event:
        case DeedPerformed():
            reputation = (*table.sheets[event.character].reputation, event.deed)
            return replace(table.with_sheet(event.character, reputation=reputation), foresight={}, hindsight=None)
        case TwistResolved():
            return replace(resolved(table, event.roll), foresight={})
        case _:
            assert_never(event)
