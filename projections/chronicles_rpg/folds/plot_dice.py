"""Folds for Plot Dice."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicles_rpg.plot_dice import PlotDiceRolled, PlotDieEvent, PlotDieUsed, PlotEffect
from events.chronicles_rpg.words import Boon
from projections.chronicles_rpg.folds.actions import added_to_blow
from projections.chronicles_rpg.folds.spotlight import with_boon
from projections.chronicles_rpg.mechanics.verdicts import nearest_face
from projections.chronicles_rpg.state import RpgTable, less_one


def evolve(table: RpgTable, event: PlotDieEvent) -> RpgTable:
    match event:
        case PlotDiceRolled():
            return replace(table, plot=table.plot | {event.character: tuple(filter(None, event.numbers))})
        case PlotDieUsed():
            return _plot_die_used(table, event)
        case _:
            assert_never(event)


def _plot_die_used(table: RpgTable, event: PlotDieUsed) -> RpgTable:
    # After a ruling the character may not hold this number. Remove the nearest, or the public count would reveal that.
    if held := table.plot.get(event.character):
        table = replace(table, plot=table.plot | {event.character: less_one(held, nearest_face(held, event.number))})
    if event.effect is PlotEffect.ACTION:
        return with_boon(table, event.character, Boon.PLOT)
    if event.effect is PlotEffect.NEGATE and event.roll is not None:
        return added_to_blow(table, event.roll, "negated", 1)
    return table
