"""Folds for taking turns."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicles_rpg.fights import (
    FightEnded,
    FightEvent,
    FightJoined,
    FightLeft,
    FightStarted,
    RoundStarted,
    TurnEnded,
)
from projections.chronicles_rpg.state import Combat, RpgTable, less_all


def evolve(table: RpgTable, event: FightEvent) -> RpgTable:
    match event:
        case FightStarted():
            return replace(table, combat=Combat(event.fight, 1, event.order))
        case FightJoined():
            return _with_combat(table, order=event.order)
        case FightLeft():
            assert table.combat is not None
            order, turn = less_all(table.combat.order, event.character), less_all(table.combat.turn, event.character)
            return _with_combat(table, order=order, turn=turn)
        case TurnEnded():
            assert table.combat is not None
            return _with_combat(table, turn=less_all(table.combat.turn, *event.characters))
        case RoundStarted():
            return _with_combat(table, round=event.round, turn=(), acted=(), refreshed=())
        case FightEnded():
            return replace(table, combat=None)
        case _:
            assert_never(event)


def _with_combat(table: RpgTable, **values: object) -> RpgTable:
    assert table.combat is not None
    return replace(table, combat=replace(table.combat, **values))
