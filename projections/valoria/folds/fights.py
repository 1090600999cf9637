"""The fold of a fight. The turn belongs to a character, never to a place in the order."""

from typing import assert_never

from msgspec.structs import replace

from events.valoria.fights import (
    CombatEvent,
    EffortSpent,
    FightEdited,
    FightEnded,
    FightEvent,
    FightJoined,
    FightLeft,
    FightStarted,
    Moved,
    RoundStarted,
    Turn,
    TurnEnded,
    TurnStarted,
)
from projections.valoria.state import Combat, ValoriaTable


def evolve(table: ValoriaTable, event: FightEvent) -> ValoriaTable:
    if isinstance(event, FightStarted):
        return replace(table, combat=Combat(id=event.fight, title=event.title))
    if table.combat is None:
        raise LookupError("there is no fight")
    combat = _changed(table.combat, event)
    if isinstance(event, FightLeft):
        table = replace(table, withdrawn=tuple(sorted({*table.withdrawn, event.character})))
    elif isinstance(event, FightEnded):
        table = replace(table, withdrawn=())
    return replace(table, combat=combat)


def _changed(combat: Combat, event: CombatEvent) -> Combat | None:
    match event:
        case FightJoined():
            return replace(combat, order=event.order)
        case FightLeft():
            return replace(combat, order=tuple([one for one in combat.order if one.character != event.character]))
        case RoundStarted():
            return replace(combat, round=event.round, acted=(), turn=None)
        case TurnStarted():
            return replace(combat, turn=Turn(event.character))
        case TurnEnded():
            return replace(combat, turn=None, acted=(*combat.acted, event.character))
        case Moved() | EffortSpent():
            if combat.turn is None:
                raise LookupError("it is nobody's turn")
            return replace(combat, turn=_spent(combat.turn, event))
        case FightEdited():
            return replace(combat, round=event.round, order=event.order, turn=event.turn)
        case FightEnded():
            return None
        case _:
            assert_never(event)


def _spent(turn: Turn, event: Moved | EffortSpent) -> Turn:
    if isinstance(event, Moved):
        return replace(turn, moved=turn.moved + event.spaces)
    match event.effort:
        case "action":
            return replace(turn, action_used=True, attack_begun=False)
        case "minor_action":
            return replace(turn, minor_action_used=True)
        case "attack_begun":
            return replace(turn, attack_begun=True)
        case _:
            assert_never(event.effort)
