"""Sentences for called Rolls."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicles_rpg.calls import CallClosed, CallEvent, RollCalled, Waived
from projections.chronicles_rpg.prompts import called_for
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import name_in
from projections.prose import because


def narrate(view: RpgView, event: CallEvent) -> Iterator[str]:
    match event:
        case RollCalled():
            yield because(
                f"The Narrator asks {name_in(view, event.character)} to roll {called_for(event)}", event.reason
            )
        case CallClosed():
            if not event.answered:
                yield f"{name_in(view, event.character)} does not try."
        case Waived():
            yield because(f"{name_in(view, event.character)} need not roll after all", event.reason)
        case _:
            assert_never(event)
