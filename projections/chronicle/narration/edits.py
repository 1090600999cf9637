"""Edits to a sheet, in words."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicle.edits import EditEvent, EnemyEdited, Reworded, SheetEdited
from projections.chronicle.views import ChronicleView
from projections.chronicle.wording import SHEET_NUMBERS
from projections.lines import Mention, Sentence
from projections.prose import because, listed


def narrate(view: ChronicleView, event: EditEvent) -> Iterator[Sentence]:
    name = view.name_of(event.character)
    match event:
        case SheetEdited():
            if (edits := list(_edits(event))) or not event.owner:
                yield because(f"{name}'s sheet changes", listed(edits) if edits else None)
            if event.owner:
                yield Mention(f"{name} is now played by ", event.owner, ".")
            if event.reason:
                yield because("Reason", event.reason)
        case Reworded():
            yield f'{name}\'s "{event.old}" is now "{event.new}".'
        case EnemyEdited():
            fields = {"HP": event.hp, "max HP": event.max_hp, "armour": event.armour, "damage": event.damage}
            edits = [f"{label} {value}" for label, value in fields.items() if value is not None]
            if edits or event.friendly is None:
                yield because(f"{name}'s sheet changes", listed(edits) if edits else None)
            if event.friendly is not None:
                yield f"{name} is on the heroes' side." if event.friendly else f"{name} is against the heroes."
            if event.reason:
                yield because("Reason", event.reason)
        case _:
            assert_never(event)


def _edits(event: SheetEdited) -> Iterator[str]:
    yield from (
        f"{label} {value}" for field, label in SHEET_NUMBERS.items() if (value := getattr(event, field)) is not None
    )
    if event.stats:
        yield "Stats " + "/".join(f"{stat.title()} {rank}" for stat, rank in event.stats.items())
    words = {"name": event.name, "concept": event.concept, "Goal": event.goal.text if event.goal else None}
    yield from (f'{label} "{text}"' for label, text in words.items() if text)
    lists = {"Traits": event.traits, "Bonds": event.bonds, "Scars": event.scars}
    yield from (f"{label} rewritten" for label, entries in lists.items() if entries is not None)
    if event.magic:
        yield f"school {event.magic.name}"
    if event.away is not None:
        yield "away" if event.away else "back at the table"
