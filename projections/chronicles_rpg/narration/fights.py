"""Sentences for taking turns."""

from collections.abc import Iterator
from typing import assert_never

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
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import name_in, names_in
from projections.lines import Sentence
from projections.prose import because, counted, sentence


def narrate(view: RpgView, event: FightEvent) -> Iterator[Sentence]:
    who = name_in(view, getattr(event, "character", None))
    match event:
        case FightStarted():
            if event.title:
                yield sentence(event.title)
            yield f"Turns begin: {names_in(view, event.order)}."
        case FightJoined():
            yield f"{who} takes a place in the turn order."
        case FightLeft():
            yield because(f"{who} leaves the turn order", event.reason)
        case TurnEnded():
            yield f"{names_in(view, event.characters)}'s turn ends."
        case TurnAnticipated():
            yield f"{names_in(view, event.characters)}'s Moment begins ahead of their turn."
        case TurnResumed():
            yield f"It is {names_in(view, event.characters)}'s turn, in the Moment that has already begun."
        case RoundStarted():
            yield f"Round {event.round} begins."
        case FightEnded():
            yield f"Turns end after {counted(event.rounds, 'round')}."
        case _:
            assert_never(event)
