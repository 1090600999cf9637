"""Folds for Spotlight and Surge."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicles_rpg.spotlight import (
    FeatureUsed,
    Purse,
    Refreshed,
    SealChanged,
    SpotlightEvent,
    SpotlightSealed,
    SpotlightSpent,
)
from events.chronicles_rpg.words import Boon, Stage
from projections.chronicles_rpg.state import RpgTable
from projections.table import without


def evolve(table: RpgTable, event: SpotlightEvent) -> RpgTable:
    match event:
        case SpotlightSpent():
            return table.with_purse(
                event.legend, shifted(table.purse(event.legend), event.refresh, event.spent, event.stolen)
            )
        case Refreshed():
            purse = shifted(table.purse(event.legend), event.refresh, -event.recovered, -event.returned)
            return table.with_purse(event.legend, purse)
        case FeatureUsed():
            if event.grants is None:
                return table
            return with_boon(table, event.character, event.grants)
        case SpotlightSealed():
            return table.with_legend(event.legend, seals=table.legend(event.legend).seals | {event.id: event.seal})
        case SealChanged():
            seals = table.legend(event.legend).seals
            seals = seals | {event.id: replace(seals[event.id], amount=event.amount)}
            return table.with_legend(event.legend, seals=seals if event.amount else without(seals, event.id))
        case _:
            assert_never(event)


def shifted(purse: Purse, refresh: Stage, spent: int, stolen: int) -> Purse:
    return Purse(_plus(purse.spent, refresh, spent), _plus(purse.stolen, refresh, stolen))


def _plus(amounts: dict[Stage, int], refresh: Stage, amount: int) -> dict[Stage, int]:
    total = amounts.get(refresh, 0) + amount
    return amounts | {refresh: total} if total > 0 else without(amounts, refresh)


def with_boon(table: RpgTable, character: str, boon: Boon) -> RpgTable:
    """A boon is a new way to react, so any open window is looked at again."""
    table = table.with_sheet(character, boons=(*table.sheets[character].boons, boon))
    for action in table.actions.values():
        table = table.with_action(action.roll)
    return table
