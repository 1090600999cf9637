"""Sentences for Spotlight and Surge."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicles_rpg.spotlight import (
    FeatureUsed,
    Refreshed,
    SealChanged,
    SpotlightEvent,
    SpotlightSealed,
    SpotlightSpent,
)
from projections.chronicles_rpg.mechanics.resources import currency
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import about_holder, name_in
from projections.lines import Sentence
from projections.prose import because, listed


def narrate(view: RpgView, event: SpotlightEvent) -> Iterator[Sentence]:
    who = name_in(view, getattr(event, "character", None))
    match event:
        case SpotlightSpent():
            paid = [
                f"{verb} {amount}" for verb, amount in (("spends", event.spent), ("steals", event.stolen)) if amount
            ]
            yield because(f"{who} {listed(paid)} {currency(event.legend)} ({event.refresh.title()})", event.reason)
        case Refreshed():
            back = [f"recovers {event.recovered} {currency(event.legend)}"] if event.recovered else []
            yield about_holder("", event.legend, f" {listed(back + ['gives back 1 Stolen point'] * event.returned)}.")
        case FeatureUsed():
            yield f"{who} uses {event.name}."
        case SpotlightSealed(seal=seal):
            yield because(f"{name_in(view, seal.character)} Seals {seal.amount} Spotlight", seal.purpose)
        case SealChanged():
            yield f'The Seal "{event.purpose}" ' + (f"now holds {event.amount}." if event.amount else "is released.")
        case _:
            assert_never(event)
