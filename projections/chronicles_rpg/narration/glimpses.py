"""Sentences for Glimpses."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicles_rpg.glimpses import Glimpsed, GlimpseEvent, GlimpseOpened
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import name_in


def narrate(view: RpgView, event: GlimpseEvent) -> Iterator[str]:
    match event:
        case GlimpseOpened():
            pass
        case Glimpsed():
            yield f"It was only a Glimpse: {name_in(view, event.character)} takes back the Action of act {event.roll}."
        case _:
            assert_never(event)
