"""Sentences for Parries, Intercepts and Strikes."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicles_rpg.attacks import AttackEvent, Intercepted, Parried, ParryReadied, StrikeRolled
from projections.chronicles_rpg.mechanics.verdicts import NEUTRALISING_FACE
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import name_in, showing
from projections.lines import Sentence
from projections.prose import counted


def narrate(view: RpgView, event: AttackEvent) -> Iterator[Sentence]:
    who = name_in(view, getattr(event, "character", None))
    match event:
        case ParryReadied():
            yield f"{who} readies a Parry of {counted(event.parry.dice, 'die', 'dice')}."
        case Parried():
            yield showing(f"{who} Parries", event.faces)
        case Intercepted():
            yield f"{who} steps in the way."
        case StrikeRolled():
            yield showing("The Goon's die", [event.face], NEUTRALISING_FACE, f"The Goon's die shows {event.face}.")
        case _:
            assert_never(event)
