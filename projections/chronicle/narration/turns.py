"""Turns, in words."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicle.turns import Acted, TurnEnded, TurnEvent, TurnUsed
from events.chronicle.words import TurnPart
from projections.chronicle.views import ChronicleView
from projections.prose import because


def narrate(view: ChronicleView, event: TurnEvent) -> Iterator[str]:
    match event:
        case Acted():
            deed = "moves" if event.part is TurnPart.MOVE else "takes a quick act"
            yield because(f"{view.name_of(event.character)} {deed}", event.text)
        case TurnEnded():
            yield f"{view.name_of(event.character)} is done for this round."
        case TurnUsed():
            pass
        case _:
            assert_never(event)
