"""Sentences for Plot Dice."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicles_rpg.plot_dice import PlotDiceRolled, PlotDieEvent, PlotDieUsed, PlotEffect
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import name_in, showing
from projections.lines import Sentence
from projections.prose import counted

_PLOT_EFFECTS = {
    PlotEffect.REPLACE: "to replace a die",
    PlotEffect.ACTION: "for a free Action",
    PlotEffect.NEGATE: "to cancel 1 Harm",
    PlotEffect.ADD_DIE: "to add a die",
    PlotEffect.FEATURE: "on a Plot Feature",
}


def narrate(view: RpgView, event: PlotDieEvent) -> Iterator[Sentence]:
    who = name_in(view, event.character)
    match event:
        case PlotDiceRolled():
            held = f"{who} has {counted(len(event.numbers), 'Plot Die', 'Plot Dice')}"
            if event.numbers:
                numbers = list(filter(None, event.numbers))
                yield showing(held, numbers) if numbers else f"{held}."
        case PlotDieUsed():
            yield f"{who} spends a Plot Die, a {event.number}, {_PLOT_EFFECTS[event.effect]}."
        case _:
            assert_never(event)
