"""Conditions, in words."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicle.conditions import ConditionEnded, ConditionEvent, ConditionGained
from projections.chronicle.views import ChronicleView


def narrate(view: ChronicleView, event: ConditionEvent) -> Iterator[str]:
    name = view.name_of(event.character)
    match event:
        case ConditionGained():
            yield f"{name} is {event.rules.name}."
        case ConditionEnded():
            yield f"{name} is no longer {event.name}."
        case _:
            assert_never(event)
