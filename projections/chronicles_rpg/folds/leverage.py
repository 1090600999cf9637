"""Folds for Leverage."""

from events.chronicles_rpg.actions import Offer
from events.chronicles_rpg.leverage import LeverageEvent
from projections.chronicles_rpg.state import RpgTable


def evolve(table: RpgTable, event: LeverageEvent) -> RpgTable:
    action = table.actions[event.roll]
    offer, leveraged = (
        Offer(event.character, event.side, event.faces),
        action.leveraged | {event.character: event.side},
    )
    return table.with_action(event.roll, offer=offer, leveraged=leveraged, waiting=action.waiting)
