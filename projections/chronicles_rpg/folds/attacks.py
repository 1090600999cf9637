"""Folds for Parries, Intercepts and Strikes."""

from typing import assert_never

from events.chronicles_rpg.attacks import AttackEvent, Intercepted, Parried, ParryReadied, StrikeRolled
from projections.chronicles_rpg.folds.actions import with_blow
from projections.chronicles_rpg.state import RpgTable


def evolve(table: RpgTable, event: AttackEvent) -> RpgTable:
    match event:
        case ParryReadied():
            return table.with_sheet(event.character, parry=event.parry)
        case Parried():
            return table.with_sheet(event.character, parry=None)
        case Intercepted():
            table = with_blow(table, event.roll, intercepted=True, to_fortune=0, negated=0)
            sides = (table.actions[event.roll].sides[0], event.side)
            return table.with_action(event.roll, sides=sides, threshold=event.threshold, offer=None)
        case StrikeRolled():
            return with_blow(table, event.roll, strike_die=event.face)
        case _:
            assert_never(event)
