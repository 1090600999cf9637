"""Talents, in words."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicle.talents import TalentEvent, TalentGained, TalentLost, TalentReadied, TalentUsed
from projections.chronicle.views import ChronicleView
from projections.chronicle.wording import on_target


def narrate(view: ChronicleView, event: TalentEvent) -> Iterator[str]:
    name = view.name_of(event.character)
    match event:
        case TalentGained():
            yield f"{name} can use {event.rules.name}."
        case TalentLost():
            yield f"{name} can no longer use {event.name}."
        case TalentUsed():
            yield f"{name} uses {event.name}{on_target(view, event.character, event.target)}."
        case TalentReadied():
            yield f"{name}'s {event.name} is ready again."
        case _:
            assert_never(event)
