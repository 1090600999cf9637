"""Sentences for a Legend's Chapters and Familiarity."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicles_rpg.legends import (
    BenefitLearnt,
    DieBought,
    LegendAltered,
    LegendEvent,
    ResourceSpent,
    SpotlightTraded,
)
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import about_holder, name_in, resource_names
from projections.lines import Sentence
from projections.prose import because, counted, listed


def narrate(view: RpgView, event: LegendEvent) -> Iterator[Sentence]:
    who = name_in(view, event.character)
    match event:
        case ResourceSpent():
            if event.amount == 0 or event.cause in ("deed", "twist"):
                return
            much = counted(abs(event.amount), *resource_names(event.resource))
            yield about_holder("", event.legend, f" {'spends' if event.amount > 0 else 'gains'} {much}.")
        case DieBought():
            yield f"{who}'s {event.talent.title()} is now O{event.dice}/E{event.extraordinary}."
        case LegendAltered():
            gains = [one.name for one in (*event.abilities.values(), *event.deed_options.values())]
            yield because(f"{who} gains {listed(gains)}" if gains else f"{who}'s Legend grows", event.change)
        case SpotlightTraded():
            change = "gains" if event.amount > 0 else "gives up"
            yield about_holder("", event.legend, f" {change} {abs(event.amount)} maximum Spotlight.")
        case BenefitLearnt():
            yield f"{who} grows familiar with {event.frame}, and learns {event.benefit.name}."
        case _:
            assert_never(event)
