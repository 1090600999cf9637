"""Enemies, in words."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicle.enemies import EnemyAdded, EnemyEvent, EnemyFell, EnemyHealed, EnemyHurt, EnemyRevealed
from events.chronicle.words import Harm
from projections.chronicle.views import ChronicleView, EnemySheet
from projections.prose import because


def narrate(view: ChronicleView, event: EnemyEvent) -> Iterator[str]:
    name = view.name_of(event.character)
    match event:
        case EnemyAdded(profile=beast):
            numbers = f" ({beast.hp} HP, armour {beast.armour}, hits for {beast.damage})" if beast else ""
            side = ", on the heroes' side" if event.friendly else ""
            yield f"{event.name} appears{numbers}{side}."
        case EnemyRevealed():
            yield from _revealed(view, event)
        case EnemyHurt(amount=None):
            armour = ", less any armour" if event.cause in (Harm.ATTACK, Harm.SPELL, Harm.HIT) else ""
            yield f"{name} takes {event.dealt} damage{armour}."
        case EnemyHurt():
            dealt = "" if event.amount == event.dealt else f"is dealt {event.dealt} damage and "
            yield f"{name} {dealt}loses {event.amount} HP."
        case EnemyHealed(amount=None):
            yield because(f"{name} regains up to {event.given} HP", event.reason)
        case EnemyHealed():
            yield because(f"{name} regains {event.amount} HP" if event.amount else f"{name} is unhurt", event.reason)
        case EnemyFell():
            yield f"{name} falls!"
        case _:
            assert_never(event)


def _revealed(view: ChronicleView, event: EnemyRevealed) -> Iterator[str]:
    if not isinstance(enemy := view.sheets.get(event.character), EnemySheet):
        return
    if event.stats:
        yield f"{enemy.name} has {enemy.hp}/{enemy.max_hp} HP and armour {enemy.armour}, and hits for {enemy.damage}."
    if event.weakness and enemy.weakness:
        yield because(f"{enemy.name} has a weakness", enemy.weakness.text)
    elif event.weakness:
        yield f"{enemy.name} has no weakness."
