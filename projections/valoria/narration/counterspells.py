"""Counterspells in words."""

from collections.abc import Iterator
from typing import assert_never

from events.valoria.counterspells import CounterPassed, CounterspellEvent, CounterTried
from projections.valoria.wording import ActView


def narrate(view: ActView, event: CounterspellEvent) -> Iterator[str]:
    match event:
        case CounterTried():
            yield f"{view.name(event.character)} tries to counter {event.name}."
        case CounterPassed():
            yield f"{view.name(event.character)} lets {event.name} go by."
        case _:
            assert_never(event)
