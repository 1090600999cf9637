"""Enemies' moves and Defends, in words."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicle.attacks import AttackEvent, Defended, EnemyMoved, Threatened
from events.chronicle.sheets import Hero
from projections.chronicle.views import ChronicleView
from projections.lines import Line, Sentence
from projections.prose import because, listed


def narrate(view: ChronicleView, event: AttackEvent) -> Iterator[Sentence]:
    name = view.name_of(event.character)
    match event:
        case EnemyMoved():
            yield f"{name} uses {event.move}{'!' if event.special else '.'}"
        case Threatened(enemy=str(attacker)) if isinstance(view.sheets.get(attacker), Hero):
            yield f"{name} faces {event.damage} damage from {view.name_of(attacker)}{_exposed(event)}."
        case Threatened():
            verb = {"strike_back": "strikes back at", "opening": "seizes the opening and attacks"}
            deed = f"{view.name_of(event.enemy)} {verb.get(event.cause, 'attacks')} {name} for"
            yield because(
                f"{deed if event.enemy else f'{name} faces'} {event.damage} damage{_exposed(event)}", event.text
            )
        case Defended():
            stopped = [f"{name} blocks {event.blocked}"] if event.blocked else []
            stopped += [f"armour stops {event.armour}"] if event.armour else []
            stopped += [] if event.damage else ["nothing gets through"]
            if stopped:
                text = f"{listed(stopped)[0].upper()}{listed(stopped)[1:]}."
                yield text if event.damage else Line(text, outcome="Unhurt", tone="good")
        case _:
            assert_never(event)


def _exposed(threat: Threatened) -> str:
    return f" ({threat.exposure} of it for being Exposed)" if threat.exposure else ""
