"""Sheets that come and go, in words."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicle.heroes import CharacterRemoved, HeroCreated, HeroEvent
from projections.chronicle.views import ChronicleView
from projections.prose import because


def narrate(view: ChronicleView, event: HeroEvent) -> Iterator[str]:
    match event:
        case HeroCreated(sheet=hero):
            role = f" ({hero.role}, {hero.hp} HP)" if hero.role else f" ({hero.hp} HP)"
            yield because(f"{hero.name}{role} joins the story", hero.concept)
        case CharacterRemoved():
            yield because(f"{event.name} leaves the story", event.reason)
        case _:
            assert_never(event)
