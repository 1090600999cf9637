"""Fights and tense scenes, in words."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicle.fights import (
    EnemyPhaseStarted,
    FightEnded,
    FightEvent,
    FightJoined,
    FightLeft,
    FightStarted,
    RoundStarted,
    SceneEnded,
    SceneStarted,
)
from projections.chronicle.views import ChronicleView
from projections.prose import because, counted, listed


def narrate(view: ChronicleView, event: FightEvent) -> Iterator[str]:
    match event:
        case FightStarted():
            yield because("A fight begins", event.title)
            if event.heroes and event.enemies:
                ours = listed(map(view.name_of, (*event.heroes, *event.friends)))
                yield f"{ours} against {listed(map(view.name_of, event.enemies))}."
        case FightJoined():
            yield f"{view.name_of(event.character)} joins the fight."
        case FightLeft():
            yield because(f"{view.name_of(event.character)} leaves the fight", event.reason)
        case EnemyPhaseStarted():
            yield "It is the enemies' turn."
        case RoundStarted():
            yield f"Round {event.round} begins."
        case FightEnded():
            yield f"The fight ends after {counted(event.rounds, 'round')}."
        case SceneStarted():
            yield because("A tense scene begins", event.title)
        case SceneEnded():
            yield "The tense scene ends."
        case _:
            assert_never(event)
