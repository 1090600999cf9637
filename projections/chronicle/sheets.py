"""The folds of a hero's sheet: edits, Luck, health and growth."""

from typing import assert_never

from msgspec.structs import asdict, replace

from events.chronicle.content import Condition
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
from events.chronicle.luck import LuckEvent, LuckGained, LuckSpent
from events.chronicle.sheet import Scar
from projections.chronicle.state import Chronicle, with_enemy, with_fight, with_hero
from projections.table import without


def evolve_heroes(table: Chronicle, event: HeroEvent) -> Chronicle:
    match event:
        case HeroCreated():
            return replace(table, heroes=table.heroes | {event.character: event.sheet})
        case SheetEdited():
            changes = {field: value for field, value in asdict(event).items() if value is not None}
            return with_hero(table, event.character, **without(without(changes, "character"), "reason"))
        case Reworded():
            return _reworded(table, event)
        case CharacterRemoved():
            return _removed(table, event.character)
        case _:
            assert_never(event)


def evolve_luck(table: Chronicle, event: LuckEvent) -> Chronicle:
    hero = table.heroes[event.character]
    match event:
        case LuckGained():
            if event.hurt and table.in_danger:
                table = replace(table, stirred_in_danger=(*table.stirred_in_danger, (hero.id, event.hurt)))
            elif event.hurt:
                table = replace(table, stirred_in_calm=(*table.stirred_in_calm, (hero.id, event.hurt)))
            return with_hero(table, hero.id, luck=hero.luck + event.amount) if event.amount else table
        case LuckSpent():
            return with_hero(table, hero.id, luck=hero.luck - event.amount)
        case _:
            assert_never(event)


def evolve_health(table: Chronicle, event: HealthEvent) -> Chronicle:
    id_ = event.character
    match event:
        case HpLost():
            return with_hero(table, id_, hp=table.heroes[id_].hp - event.amount)
        case HpRegained():
            return with_hero(table, id_, hp=table.heroes[id_].hp + event.amount)
        case MaxHpChanged():
            return with_hero(table, id_, max_hp=event.max_hp, hp=table.heroes[id_].hp + event.hp_change)
        case HeroFell():
            return replace(table, helping=without(table.helping, id_))
        case HeroRose():
            return with_hero(table, id_, hp=event.hp, scars=(*table.heroes[id_].scars, Scar(event.scar)))
        case ScarNamed():
            scars = [Scar(scar.id, event.text) if scar.id == event.scar else scar for scar in table.heroes[id_].scars]
            return with_hero(table, id_, scars=tuple(scars))
        case HeroDied():
            return with_hero(_unasked(table, id_), id_, hp=0, dead=True, conditions={})
        case Recovered():
            stirred = tuple(pair for pair in table.stirred_in_calm if id_ not in pair)
            return with_hero(replace(table, stirred_in_calm=stirred), id_, breather=False)
        case ConditionGained():
            return _with_conditions(table, id_, table.characters[id_].conditions | {event.condition: event.rules})
        case ConditionEnded():
            return _with_conditions(table, id_, without(table.characters[id_].conditions, event.condition))
        case _:
            assert_never(event)


def evolve_growth(table: Chronicle, event: GrowthEvent) -> Chronicle:
    hero = table.heroes[event.character]
    match event:
        case GoalStepReached():
            goal, step = (None, 0) if event.completed else (hero.goal, event.step)
            return with_hero(table, hero.id, goal=goal, goal_step=step, upgrades=hero.upgrades + event.upgrades)
        case GoalSet():
            return with_hero(table, hero.id, goal=event.goal, goal_step=0)
        case UpgradeSpent():
            return with_hero(
                table,
                hero.id,
                upgrades=hero.upgrades - event.amount,
                stats=hero.stats | {event.stat: event.rank} if event.stat else hero.stats,
                traits=(*hero.traits, event.trait) if event.trait else hero.traits,
                extra_hp=hero.extra_hp + event.extra_hp,
            )
        case _:
            assert_never(event)


def _with_conditions(table: Chronicle, id_: str, conditions: dict[str, Condition]) -> Chronicle:
    return (with_hero if id_ in table.heroes else with_enemy)(table, id_, conditions=conditions)


def _reworded(table: Chronicle, event: Reworded) -> Chronicle:
    hero, old, new = table.heroes[event.character], event.old, event.new
    items = {
        id_: replace(held, item=replace(held.item, name=new)) for id_, held in hero.items.items() if held.name == old
    }
    talents = {
        id_: replace(held, talent=replace(held.talent, name=new))
        for id_, held in hero.talents.items()
        if held.name == old
    }
    return with_hero(
        table,
        hero.id,
        traits=tuple(new if trait == old else trait for trait in hero.traits),
        scars=tuple(Scar(scar.id, new) if scar.text == old else scar for scar in hero.scars),
        items=hero.items | items,
        talents=hero.talents | talents,
    )


def _unasked(table: Chronicle, id_: str) -> Chronicle:
    """The state with nothing waiting on this character."""
    return replace(
        table,
        rolls={key: one for key, one in table.rolls.items() if one.character != id_},
        calls={key: one for key, one in table.calls.items() if one.character != id_},
        threats={key: one for key, one in table.threats.items() if one.character != id_},
        prices={key: one for key, one in table.prices.items() if one.character != id_},
        offers={key: one for key, one in table.offers.items() if one.character != id_},
        donations={key: one for key, one in table.donations.items() if id_ not in (one.character, one.target)},
        setbacks=tuple(one for one in table.setbacks if one.character != id_),
        helping={helper: to for helper, to in table.helping.items() if id_ not in (helper, to)},
    )


def out_of_fight(table: Chronicle, id_: str) -> Chronicle:
    if (fight := table.fight) is None:
        return table
    return with_fight(
        table,
        heroes=tuple(other for other in fight.heroes if other != id_),
        enemies=tuple(other for other in fight.enemies if other != id_),
        turn=None if fight.turn == id_ else fight.turn,
    )


def _removed(table: Chronicle, id_: str) -> Chronicle:
    table = out_of_fight(_unasked(table, id_), id_)
    if fight := table.fight:
        moved = tuple(other for other in fight.moved if other != id_)
        table = with_fight(table, turns=without(fight.turns, id_), moved=moved)
    return replace(
        table,
        heroes=without(table.heroes, id_),
        enemies=without(table.enemies, id_),
        debts={key: debt for key, debt in table.debts.items() if debt.character != id_},
        stirred_in_danger=tuple(pair for pair in table.stirred_in_danger if id_ not in pair),
        stirred_in_calm=tuple(pair for pair in table.stirred_in_calm if id_ not in pair),
    )
