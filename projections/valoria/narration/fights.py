"""Fights and turns in words."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from events.valoria.fights import (
    Combatant,
    EffortSpent,
    FightEdited,
    FightEnded,
    FightEvent,
    FightJoined,
    FightLeft,
    FightStarted,
    Moved,
    RoundStarted,
    TurnEnded,
    TurnStarted,
)
from projections.prose import because, counted, listed
from projections.valoria.wording import ActView, turn_left


def narrate(view: ActView, event: FightEvent) -> Iterator[str]:
    match event:
        case FightStarted():
            yield because("A fight begins", event.title)
        case FightJoined():
            yield f"The order: {_order(view, event.order)}."
        case FightLeft():
            if event.character not in view.gone:
                yield because(f"{event.name} leaves the fight", event.reason)
        case RoundStarted():
            yield f"Round {event.round}."
        case TurnStarted():
            yield f"It is {view.name(event.character)}'s turn."
        case TurnEnded():
            name = view.name(event.character)
            yield f"{name} is passed over." if event.skipped else f"{name}'s turn ends."
        case Moved():
            yield f"{view.name(event.character)} moves {counted(event.spaces, 'space')} ({event.left} left)."
        case EffortSpent():
            pass
        case FightEdited(turn=turn):
            used = f"; {view.name(turn.character)} has {turn_left(turn)}" if turn else ""
            yield because(f"The fight is set to round {event.round}, {_order(view, event.order)}{used}", event.reason)
        case FightEnded():
            yield f"The fight ends after {counted(event.rounds, 'round')}."
        case _:
            assert_never(event)


def _order(view: ActView, order: Sequence[Combatant]) -> str:
    return listed(f"{view.name(one.character)} ({one.initiative})" for one in order)
