"""What a ruling changes between two views, for the GM who is about to make it and the table that sees it made."""

from collections.abc import Iterable, Iterator

from events.chronicle.sheets import Hero
from projections.chronicle.state import Debt
from projections.chronicle.views import ChronicleView, EnemySheet, Sheet
from projections.chronicle.wording import SHEET_NUMBERS
from projections.lines import Mention, Sentence
from projections.prose import differing, listed

ENEMY_NUMBERS = {"max_hp": "max HP", "armour": "armour", "damage": "damage"}
HERO_NUMBERS = {field: label for field, label in SHEET_NUMBERS.items() if field != "hp"} | {"armour": "armour"}
HERO_WORDS = ("concept", "role", "heritage", "background", "school")
HERO_STATES = {"dead": "dead", "away": "away", "breather": "due a Breather"}
ENEMY_STATES = {
    "friendly": "on the heroes' side",
    "fled": "in flight",
    "revealed": "revealed",
}


def narrate_change(before: ChronicleView, after: ChronicleView) -> Iterator[Sentence]:
    for old, new in differing(before.sheets, after.sheets):
        if old and new and type(old) is type(new):
            yield from list(_sheet(old, new)) or [f"Details of {new.name}'s sheet change."]
            continue
        if old:
            yield f"{old.name} is no longer in the game."
        if new:
            yield f"{new.name} is in the game."
    yield from _debts(before, after)
    yield from _combat(before, after)
    if before.scene != after.scene:
        yield "A tense scene is under way." if after.scene else "No tense scene is under way."
    for helper in {**before.helping, **after.helping}:
        if (friend := after.helping.get(helper)) is None:
            yield f"{before.name_of(helper)} is no longer offering help."
        elif friend != before.helping.get(helper):
            yield f"{after.name_of(helper)} is offering to help {after.name_of(friend)}."


def _sheet(old: Sheet, new: Sheet) -> Iterator[Sentence]:
    name = new.name
    if old.name != name:
        yield f"{old.name} is now called {name}."
    hp = f": {old.hp} -> {new.hp} HP" if old.hp is not None and new.hp is not None and old.hp != new.hp else ""
    if old.down != new.down:
        yield f"{name} is {'now' if new.down else 'no longer'} down{hp}."
    elif hp:
        yield f"{name}{hp}."
    numbers, states = (HERO_NUMBERS, HERO_STATES) if isinstance(new, Hero) else (ENEMY_NUMBERS, ENEMY_STATES)
    for field, label in numbers.items():
        if (was := getattr(old, field)) != (now := getattr(new, field)) and None not in (was, now):
            yield f"{name}'s {label}: {was} -> {now}."
    for field, label in states.items():
        if getattr(old, field) != getattr(new, field):
            yield f"{name} is {'now' if getattr(new, field) else 'no longer'} {label}."
    had, has = ([one.name for one in sheet.conditions.values()] for sheet in (old, new))
    yield from (f"{name} is no longer {condition}." for condition in had if condition not in has)
    yield from (f"{name} is now {condition}." for condition in has if condition not in had)
    if isinstance(old, Hero) and isinstance(new, Hero):
        yield from _hero(old, new)
    elif isinstance(old, EnemySheet) and isinstance(new, EnemySheet):
        if old.weakness_revealed != new.weakness_revealed:
            yield f"{name}'s weakness is {'now' if new.weakness_revealed else 'no longer'} revealed."
        if old.used_specials != new.used_specials:
            yield f"{name}'s special moves used: {listed(new.used_specials)}."


def _hero(old: Hero, new: Hero) -> Iterator[Sentence]:
    name = new.name
    if old.owner != new.owner:
        yield Mention(f"{name} is now played by ", new.owner, ".") if new.owner else f"{name} is now the GM's to play."
    for stat, rank in new.stats.items():
        if old.stats[stat] != rank:
            yield f"{name}'s {stat.title()}: {old.stats[stat]} -> {rank}."
    for field in HERO_WORDS:
        if getattr(old, field) != (now := getattr(new, field)):
            yield f'{name}\'s {field} is now "{now}".' if now else f"{name} has no {field}."
    had, has = list(_entries(old)), list(_entries(new))
    yield from (f"{name}'s {entry} goes." for entry in _beyond(had, has))
    yield from (f"{name} gains the {entry}." for entry in _beyond(has, had))
    for id_, talent in new.talents.items():
        if id_ in old.talents and old.talents[id_].spent != talent.spent:
            yield f"{name}'s {talent.name} is {'spent' if talent.spent else 'ready'}."
    for was, held in differing(old.items, new.items):
        before, after = (one.count if one else 0 for one in (was, held))
        if (item := held or was) and before != after:
            yield f"{name}'s {item.name}: {before} -> {after}."
        elif was and held and was.name != held.name:
            yield f"{name}'s {was.name} is now called {held.name}."
        elif was and held and was.equipped != held.equipped:
            yield f"{name}'s {held.name} is {'now' if held.equipped else 'no longer'} equipped."
        elif held:
            yield f"Details of {name}'s {held.name} change."


def _entries(hero: Hero) -> Iterator[str]:
    yield from (f'Trait "{trait}"' for trait in hero.traits)
    yield from (f'Bond "{bond.text}"' for bond in hero.bonds)
    yield from (f'Scar "{scar.text}"' if scar.text else "unwritten Scar" for scar in hero.scars)
    yield from (f"talent {talent.name}" for talent in hero.talents.values())
    if hero.goal:
        yield f'Goal "{hero.goal.text}"'


def _beyond(entries: list[str], others: Iterable[str]) -> list[str]:
    rest = list(entries)
    for other in others:
        if other in rest:
            rest.remove(other)
    return rest


def _debts(before: ChronicleView, after: ChronicleView) -> Iterator[str]:
    for old, new in differing({debt.id: debt for debt in before.debts}, {debt.id: debt for debt in after.debts}):
        if old and new and old.character == new.character:
            if old.weight != new.weight:
                yield f"{after.name_of(new.character)}'s {_debt(new)}: weight {old.weight} -> {new.weight}."
            continue
        if old:
            yield f"{before.name_of(old.character)}'s {_debt(old)}, of weight {old.weight}, goes."
        if new:
            yield f"{after.name_of(new.character)} now owes the {_debt(new)}, of weight {new.weight}."


def _debt(debt: Debt) -> str:
    """A Debt's id starts with the act of its spell, or the act that brought its hero in."""
    return f"Debt from act {debt.id.partition('.')[0]}"


def _combat(before: ChronicleView, after: ChronicleView) -> Iterator[str]:
    old, new = before.combat, after.combat
    if old == new:
        return
    if new is None:
        yield "No fight is under way."
        return
    if old is None or (old.id, old.round, old.title) != (new.id, new.round, new.title):
        yield f"The fight is on, in round {new.round}."
    if old and (old.heroes, old.friends, old.enemies) != (new.heroes, new.friends, new.enemies):
        yield f"In the fight: {listed(map(after.name_of, (*new.heroes, *new.friends, *new.enemies)))}."
    if old is None or (old.waiting, old.turn, old.turns) != (new.waiting, new.turn, new.turns):
        yield f"Yet to go: {listed(map(after.name_of, new.waiting))}." if new.waiting else "It is the enemies' turn."
    if old and old.moved != new.moved:
        yield f"Enemies who have moved: {listed(map(after.name_of, new.moved))}."
