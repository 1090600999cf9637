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
    TurnAnticipated,
    TurnEnded,
    TurnResumed,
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
            return _with_combat(table, order=order, turn=turn, early=less_all(table.combat.early, event.character))
        case TurnEnded():
            assert table.combat is not None
            return _with_combat(table, turn=less_all(table.combat.turn, *event.characters))
        case TurnAnticipated():
            assert table.combat is not None
            return _with_combat(table, early=table.combat.early + event.characters)
        case TurnResumed(characters=characters):
            assert table.combat is not None
            turn, acted = table.combat.turn + characters, table.combat.acted + characters
            return _with_combat(table, turn=turn, acted=acted, early=less_all(table.combat.early, *characters))
        case RoundStarted():
            assert table.combat is not None
            # Carry over those who began the new round's turn early. Any other early turn belonged to the round that
            # ended.
            early = tuple([id_ for id_ in table.combat.early if id_ in table.combat.acted])
            return _with_combat(table, round=event.round, turn=(), acted=(), refreshed=(), early=early)
        case FightEnded():
            return replace(table, combat=None)
        case _:
            assert_never(event)


def _with_combat(table: RpgTable, **values: object) -> RpgTable:
    assert table.combat is not None
    return replace(table, combat=replace(table.combat, **values))
