"""Sentences for values that are set outright."""

from collections.abc import Iterator
from typing import assert_never

from msgspec.structs import asdict

from events.chronicles_rpg.edits import ChronicleEdited, EditEvent, LegendEdited, SheetEdited
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import (
    about_holder,
    chronicle_standing,
    dice_of,
    holdings,
    name_in,
    value_phrase,
)
from projections.lines import Sentence
from projections.prose import because


def narrate(view: RpgView, event: EditEvent) -> Iterator[Sentence]:
    match event:
        case SheetEdited():
            values = (asdict(event.values) | {"owner": None}).items()
            changes = [
                f"{field.replace('_', ' ')}: {value_phrase(value)}" for field, value in values if value is not None
            ]
            changes += [f"{group.name}: {dice_of(group)}" for group in event.groups.values()]
            told = f"{name_in(view, event.character)}'s sheet is edited" + (
                f" ({', '.join(changes)})" if changes else ""
            )
            yield because(told, event.reason)
            if event.values.owner:
                yield about_holder(f"{name_in(view, event.character)} passes to ", event.values.owner, ".")
        case LegendEdited():
            now = view.legends.get(event.legend)
            left = f"to {holdings(now)}" if now else "anew"
            yield about_holder("The Narrator sets ", event.legend, f" {because(left, event.reason)}")
        case ChronicleEdited():
            yield because(f"The Narrator sets the Chronicle to {chronicle_standing(view)}", event.reason)
        case _:
            assert_never(event)
