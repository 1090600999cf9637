"""Arrivals and departures in words."""

from collections.abc import Iterator
from typing import assert_never

from events.valoria.characters import CharacterCreated, CharacterEvent, CharacterRemoved
from projections.prose import because
from projections.valoria.wording import ActView, ratings, suits_named


def narrate(view: ActView, event: CharacterEvent) -> Iterator[str]:
    match event:
        case CharacterCreated():
            magic = f"; a caster of {suits_named(event.traditions)}" if event.traditions else ""
            arrives = "appears" if event.kind == "enemy" else "enters the story"
            yield f"{event.name} {arrives} ({ratings(event.attributes | event.skills)}{magic})."
        case CharacterRemoved():
            yield because(f"{event.name} leaves the story", event.reason)
        case _:
            assert_never(event)
