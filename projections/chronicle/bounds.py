"""What must hold of every state."""

from collections.abc import Iterable, Iterator

from events.chronicle.sheets import Hero
from events.chronicle.words import GOAL_STEPS, MAX_STANDING, MAX_STAT
from projections.chronicle.state import ChronicleTable
from projections.views import remembered

FEWEST_DICE = 3
MOST_DICE = 8

# Its name, its value, and the least and most that it may be.
Quantity = tuple[str, int, int, int | None]


def out_of_bounds(table: ChronicleTable) -> Iterator[str]:
    yield from _broken_among(table.heroes, table.settings.max_luck)
    yield from _broken(_quantities(table))
    for roll in table.rolls.values():
        if not FEWEST_DICE <= len(roll.faces) <= MOST_DICE:
            yield f"the pool of roll {roll.roll} is {len(roll.faces)}"
    waiting = (table.rolls, table.calls, table.threats, table.prices, table.donations, table.offers, table.debts)
    named = [one.character for kind in waiting for one in kind.values()]
    named += table.fight.heroes if table.fight else ()
    yield from [f"{id_} has no sheet" for id_ in named if id_ not in table.heroes]
    for hero in table.heroes.values():
        if hero.down and table.threats_to(hero.id):
            yield f"{hero.name} is down, yet has to Defend"
        if hero.dead and hero.hp:
            yield f"{hero.name} is dead, yet has HP"
    if table.fight and table.scene:
        yield "a fight and a tense scene are both open"


def _broken(quantities: Iterable[Quantity]) -> Iterator[str]:
    for name, value, least, most in quantities:
        if value < least or (most is not None and value > most):
            yield f"{name} is {value}"


@remembered
def _broken_among(heroes: dict[str, Hero], max_luck: int) -> tuple[str, ...]:
    return tuple([bound for hero in heroes.values() for bound in _broken_by(hero, max_luck)])


@remembered
def _broken_by(hero: Hero, max_luck: int) -> tuple[str, ...]:
    return tuple(_broken(_quantities_of(hero, max_luck)))


def _quantities_of(hero: Hero, max_luck: int) -> Iterator[Quantity]:
    yield f"{hero.name}'s HP", hero.hp, 0, hero.max_hp
    yield f"{hero.name}'s max HP", hero.max_hp, 1, None
    yield f"{hero.name}'s Luck", hero.luck, 0, max_luck
    yield f"{hero.name}'s Standing", hero.standing, 0, MAX_STANDING
    yield f"{hero.name}'s upgrades", hero.upgrades, 0, None
    yield f"the Luck that {hero.name} owes", hero.luck_owed, 0, None
    yield f"the upgrades that {hero.name} owes", hero.upgrades_owed, 0, None
    yield f"{hero.name}'s Goal step", hero.goal_step, 0, GOAL_STEPS - 1
    yield from ((f"{hero.name}'s {stat}", rank, 0, MAX_STAT) for stat, rank in hero.stats.items())
    yield from ((f"{hero.name}'s {held.name}", held.count, 1, None) for held in hero.items.values())


def _quantities(table: ChronicleTable) -> Iterator[Quantity]:
    for enemy in table.enemies.values():
        yield f"{enemy.name}'s HP", enemy.hp, 0, enemy.profile.hp
    for debt in table.debts.values():
        yield f"the weight of {debt.id}", debt.weight, 1, None
