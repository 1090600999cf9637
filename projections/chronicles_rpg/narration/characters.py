"""Sentences for characters and things coming and going."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicles_rpg.characters import CharacterCreated, CharacterEvent, CharacterRemoved, EnemyAdded
from events.chronicles_rpg.words import Kind
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import about_holder
from projections.lines import Sentence
from projections.prose import because


def narrate(view: RpgView, event: CharacterEvent) -> Iterator[Sentence]:
    match event:
        case CharacterCreated():
            yield about_holder(f"{event.sheet.name} joins ", event.sheet.owner, ".")
        case EnemyAdded():
            yield f"{event.sheet.name} {'is here' if event.sheet.kind is Kind.OBJECT else 'enters the Scene'}."
        case CharacterRemoved():
            yield because(f"{event.name} leaves the Chronicle", event.reason)
        case _:
            assert_never(event)
