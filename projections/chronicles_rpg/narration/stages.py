"""Sentences for Narrative Stages."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicles_rpg.stages import MomentStarted, StageEnded, StageEvent
from events.chronicles_rpg.words import Stage
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import names_in
from projections.lines import Sentence


def narrate(view: RpgView, event: StageEvent) -> Iterator[Sentence]:
    match event:
        case StageEnded():
            yield f"The {event.stage.title()} ends."
            if event.stage is Stage.CHAPTER and not view.ended:
                yield f"Chapter {view.chapter} begins."
        case MomentStarted():
            if event.turn:
                yield f"It is {names_in(view, event.characters)}'s turn."
            elif not view.combat:
                yield "A new Moment begins."
        case _:
            assert_never(event)
