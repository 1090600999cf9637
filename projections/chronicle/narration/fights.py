"""Enemies, fights and blows, in words."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicle.blows import BlowEvent, Defended, EnemyMoved, Threatened
from events.chronicle.enemies import EnemyAdded, EnemyEdited, EnemyEvent, EnemyFell, EnemyHurt, EnemyRevealed
from events.chronicle.fights import (
    Acted,
    EnemyPhaseStarted,
    FightEnded,
    FightEvent,
    FightJoined,
    FightLeft,
    FightStarted,
    RoundStarted,
    SceneEnded,
    SceneStarted,
    TurnEnded,
    TurnUsed,
)
from events.chronicle.words import Harm, TurnPart
from projections.chronicle.views import ChronicleView, EnemySheet
from projections.prose import because, counted, listed


def tell_enemy(view: ChronicleView, event: EnemyEvent) -> Iterator[str]:
    name = view.name_of(event.character)
    match event:
        case EnemyAdded(profile=beast):
            numbers = f" ({beast.hp} HP, armour {beast.armour}, hits for {beast.damage})" if beast else ""
            yield f"{event.name} appears{numbers}."
        case EnemyEdited():
            fields = {"HP": event.hp, "max HP": event.max_hp, "armour": event.armour, "damage": event.damage}
            edits = [f"{label} {value}" for label, value in fields.items() if value is not None]
            yield because(f"{name}'s sheet changes", listed(edits) if edits else None)
            if event.reason:
                yield because("Reason", event.reason)
        case EnemyRevealed():
            yield from _revealed(view, event)
        case EnemyHurt(amount=None):
            armour = ", less any armour" if event.cause in (Harm.ATTACK, Harm.SPELL) else ""
            yield f"{name} takes {event.dealt} damage{armour}."
        case EnemyHurt():
            dealt = "" if event.amount == event.dealt else f"is dealt {event.dealt} damage and "
            yield f"{name} {dealt}loses {event.amount} HP."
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


def tell_fight(view: ChronicleView, event: FightEvent) -> Iterator[str]:
    match event:
        case FightStarted():
            yield because("A fight begins", event.title)
            if event.heroes and event.enemies:
                yield f"{listed(map(view.name_of, event.heroes))} against {listed(map(view.name_of, event.enemies))}."
        case FightJoined():
            yield f"{view.name_of(event.character)} joins the fight."
        case FightLeft():
            yield because(f"{view.name_of(event.character)} leaves the fight", event.reason)
        case Acted():
            deed = "moves" if event.part is TurnPart.MOVE else "takes a quick act"
            yield because(f"{view.name_of(event.character)} {deed}", event.text)
        case TurnEnded():
            yield f"{view.name_of(event.character)} is done for this round."
        case TurnUsed():
            pass
        case EnemyPhaseStarted():
            yield "It is the enemies' turn."
        case RoundStarted():
            yield f"Round {event.round} begins."
        case FightEnded():
            yield f"The fight ends after {counted(event.rounds, 'round')}."
        case SceneStarted():
            yield because("A tense scene begins", event.title)
        case SceneEnded():
            yield "The tense scene ends."
        case _:
            assert_never(event)


def tell_blow(view: ChronicleView, event: BlowEvent) -> Iterator[str]:
    name = view.name_of(event.character)
    match event:
        case EnemyMoved():
            yield f"{name} uses {event.move}{'!' if event.special else '.'}"
        case Threatened():
            verb = {"strike_back": "strikes back at", "opening": "seizes the opening and attacks"}
            deed = f"{view.name_of(event.enemy)} {verb.get(event.cause, 'attacks')} {name} for"
            exposed = f" ({event.exposure} of it for being Exposed)" if event.exposure else ""
            yield because(f"{deed if event.enemy else f'{name} faces'} {event.damage} damage{exposed}", event.text)
        case Defended():
            stopped = [f"{name} blocks {event.blocked}"] if event.blocked else []
            stopped += [f"armour stops {event.armour}"] if event.armour else []
            stopped += [] if event.damage else ["nothing gets through"]
            if stopped:
                yield f"{listed(stopped)[0].upper()}{listed(stopped)[1:]}."
        case _:
            assert_never(event)
