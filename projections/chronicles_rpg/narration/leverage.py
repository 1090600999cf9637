"""Sentences for Leverage."""

from collections.abc import Iterator

from events.chronicles_rpg.leverage import LeverageEvent
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import group_name, name_in, showing
from projections.lines import Sentence


def narrate(view: RpgView, event: LeverageEvent) -> Iterator[Sentence]:
    who = name_in(view, event.character)
    group = group_name(view, event.character, event.group)
    yield showing(f"{who} Leverages {name_in(view, event.side)}'s Roll with {group}", event.faces)
