"""Sentences for Tags and Presence."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicles_rpg.tags import PresenceChecked, TagAdded, TagEvent, TagRemoved, TagsSuppressed
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import name_in, tag_phrase
from projections.prose import listed


def narrate(view: RpgView, event: TagEvent) -> Iterator[str]:
    who = name_in(view, event.character)
    match event:
        case TagAdded(tag=tag):
            yield f"{who} gains {tag_phrase(tag)}" + (f" until the {tag.until.title()} ends." if tag.until else ".")
        case TagRemoved():
            yield f"{who} loses {tag_phrase(event.tag)}."
        case TagsSuppressed():
            yield f"{who} suppresses {listed(event.tags) if event.tags else 'no Tags'}."
        case PresenceChecked():
            faults = [*(f"lacks {tag}" for tag in event.missing), *(f"shows {tag}" for tag in event.offending)]
            yield f"{who}'s Presence {'is accepted' if event.passed else f'is refused: it {listed(faults)}'}."
        case _:
            assert_never(event)
