"""What happens to a hero's sheet, in words."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicle.gear import GearEvent, ItemEquipped, ItemGained, ItemLost, ItemUsed
from events.chronicle.growth import GoalSet, GoalStepReached, GrowthEvent, UpgradeSpent
from events.chronicle.health import (
    ConditionEnded,
    ConditionGained,
    HealthEvent,
    HeroDied,
    HeroFell,
    HeroRose,
    HpLost,
    HpRegained,
    MaxHpChanged,
    Recovered,
    ScarNamed,
)
from events.chronicle.heroes import CharacterRemoved, HeroCreated, HeroEvent, Reworded, SheetEdited
from events.chronicle.talents import TalentEvent, TalentGained, TalentLost, TalentReadied, TalentUsed
from projections.chronicle.phrases import times
from projections.chronicle.views import ChronicleView
from projections.prose import because, counted, listed, sentence

NUMBERS = {
    "hp": "HP",
    "max_hp": "max HP",
    "luck": "Luck",
    "standing": "Standing",
    "upgrades": "upgrades",
    "goal_step": "Goal step",
}
RECOVERIES = {"breather": "takes a Breather", "rest": "takes a Rest", "hungry_rest": "takes a Rest, with no Rations"}


def tell_hero(view: ChronicleView, event: HeroEvent) -> Iterator[str]:
    match event:
        case HeroCreated(sheet=hero):
            role = f" ({hero.role}, {hero.hp} HP)" if hero.role else f" ({hero.hp} HP)"
            yield because(f"{hero.name}{role} joins the story", hero.concept)
        case SheetEdited():
            yield f"{view.name_of(event.character)}'s sheet changes: {listed(_edits(event))}."
            if event.reason:
                yield because("Reason", event.reason)
        case Reworded():
            yield f'{view.name_of(event.character)}\'s "{event.old}" is now "{event.new}".'
        case CharacterRemoved():
            yield because(f"{event.name} leaves the story", event.reason)
        case _:
            assert_never(event)


def _edits(event: SheetEdited) -> Iterator[str]:
    yield from (f"{label} {value}" for field, label in NUMBERS.items() if (value := getattr(event, field)) is not None)
    if event.stats:
        yield "Stats " + "/".join(f"{stat.title()} {rank}" for stat, rank in event.stats.items())
    words = {"name": event.name, "concept": event.concept, "Goal": event.goal.text if event.goal else None}
    yield from (f'{label} "{text}"' for label, text in words.items() if text)
    lists = {"Traits": event.traits, "Bonds": event.bonds, "Scars": event.scars}
    yield from (f"{label} rewritten" for label, entries in lists.items() if entries is not None)
    if event.magic:
        yield f"school {event.magic.name}"
    if event.owner:
        yield f"played by {event.owner}"
    if event.away is not None:
        yield "away" if event.away else "back at the table"


def tell_health(view: ChronicleView, event: HealthEvent) -> Iterator[str]:
    name = view.name_of(event.character)
    match event:
        case HpLost():
            yield because(f"{name} loses {event.amount} HP", event.reason)
        case HpRegained():
            yield because(f"{name} regains {event.amount} HP" if event.amount else f"{name} is unhurt", event.reason)
        case MaxHpChanged():
            yield f"{name}'s max HP is now {event.max_hp}."
        case HeroFell():
            yield f"{name} is down!"
        case HeroRose():
            yield f"{name} gets up, with {event.hp} HP and a Scar."
        case ScarNamed():
            yield f'{name} bears a Scar: "{event.text}".'
        case HeroDied():
            yield because(f"{name} dies", event.text)
        case Recovered():
            yield f"{name} {RECOVERIES[event.kind]}."
        case ConditionGained():
            yield f"{name} is {event.rules.name}."
        case ConditionEnded():
            yield f"{name} is no longer {event.name}."
        case _:
            assert_never(event)


def tell_gear(view: ChronicleView, event: GearEvent) -> Iterator[str]:
    name = view.name_of(event.character)
    match event:
        case ItemGained():
            yield because(f"{name} gets {times(event.rules.name, event.count)}", event.reason)
        case ItemLost():
            yield because(f"{name} parts with {times(event.name, event.count)}", event.reason)
        case ItemEquipped():
            yield f"{name} {'equips' if event.equipped else 'puts away'} {event.name}."
        case ItemUsed():
            yield f"{name} uses {event.name}{_on(view, event.character, event.target)}."
        case _:
            assert_never(event)


def tell_talent(view: ChronicleView, event: TalentEvent) -> Iterator[str]:
    name = view.name_of(event.character)
    match event:
        case TalentGained():
            yield f"{name} can use {event.rules.name}."
        case TalentLost():
            yield f"{name} can no longer use {event.name}."
        case TalentUsed():
            yield f"{name} uses {event.name}{_on(view, event.character, event.target)}."
        case TalentReadied():
            yield f"{name}'s {event.name} is ready again."
        case _:
            assert_never(event)


def _on(view: ChronicleView, user: str, target: str | None) -> str:
    return "" if target in (None, user) else f" on {view.name_of(target)}"


def tell_growth(view: ChronicleView, event: GrowthEvent) -> Iterator[str]:
    name = view.name_of(event.character)
    match event:
        case GoalStepReached():
            deed = "completes the Goal" if event.completed else f"reaches step {event.step} of"
            yield f'{name} {deed} "{event.goal}", and earns {counted(event.upgrades, "upgrade")}.'
            if event.text:
                yield sentence(event.text)
        case GoalSet():
            left = f'gives up "{event.abandoned}" and ' if event.abandoned else ""
            yield because(f"{name} {left}has a new Goal", event.goal.text)
        case UpgradeSpent():
            bought = f"{event.extra_hp} more HP" if event.extra_hp else "a talent"
            bought = f'the Trait "{event.trait}"' if event.trait else bought
            bought = f"{event.stat.title()} {event.rank}" if event.stat else bought
            yield f"{name} spends an upgrade on {bought}."
        case _:
            assert_never(event)
