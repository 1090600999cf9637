"""Sentences for Deeds and Twists."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicles_rpg.deeds import DeedEvent, DeedPerformed, TwistResolved
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import name_in
from projections.lines import Sentence
from projections.prose import because, listed


def narrate(view: RpgView, event: DeedEvent) -> Iterator[Sentence]:
    match event:
        case DeedPerformed(deed=deed):
            yield because(f"{name_in(view, event.character)} performs a Legendary Deed, {deed.option}", deed.text)
            if deed.witnesses:
                yield f"It is known to {listed(deed.witnesses)}."
        case TwistResolved():
            yield "The Twist is overridden." if event.overridden else "The Twist stands."
        case _:
            assert_never(event)
