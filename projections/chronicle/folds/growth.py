"""The fold of Goals and upgrades."""

from typing import assert_never

from events.chronicle.growth import GoalSet, GoalStepReached, GrowthEvent, UpgradeSpent
from projections.chronicle.state import ChronicleTable, with_hero


def evolve(table: ChronicleTable, event: GrowthEvent) -> ChronicleTable:
    hero = table.heroes[event.character]
    match event:
        case GoalStepReached():
            goal, step = (None, 0) if event.completed else (hero.goal, event.step)
            upgrades, owed = hero.upgrades + event.upgrades, hero.upgrades_owed - event.repaid
            return with_hero(table, hero.id, goal=goal, goal_step=step, upgrades=upgrades, upgrades_owed=owed)
        case GoalSet():
            return with_hero(table, hero.id, goal=event.goal, goal_step=0)
        case UpgradeSpent():
            return with_hero(
                table,
                hero.id,
                upgrades=hero.upgrades - event.amount,
                upgrades_owed=hero.upgrades_owed + event.owed,
                stats=hero.stats | {event.stat: event.rank} if event.stat else hero.stats,
                traits=(*hero.traits, event.trait) if event.trait else hero.traits,
                extra_hp=hero.extra_hp + event.extra_hp,
            )
        case _:
            assert_never(event)
