"""The fold of a hero's items."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicle.content import Armour, Consumable, Item, Weapon
from events.chronicle.items import ItemEquipped, ItemEvent, ItemGained, ItemLost, ItemUsed
from events.chronicle.sheets import HeldItem, Hero
from projections.chronicle.state import ChronicleTable
from projections.table import without


def evolve(table: ChronicleTable, event: ItemEvent) -> ChronicleTable:
    hero = table.heroes[event.character]
    match event:
        case ItemGained():
            hero = carrying(hero, event.item, event.rules, event.count, equipped=event.equipped)
        case ItemLost():
            hero = _with_fewer(hero, event.item, event.count)
        case ItemUsed():
            hero = _with_fewer(hero, event.item, 1)
        case ItemEquipped():
            hero = _holding(hero, event.item, replace(hero.items[event.item], equipped=event.equipped))
        case _:
            assert_never(event)
    return replace(table, heroes=table.heroes | {hero.id: hero})


def carrying(hero: Hero, id_: str, item: Item, count: int, *, equipped: bool = True) -> Hero:
    had = hero.items.get(id_, HeldItem(item, 0, equipped=False))
    equipped = (equipped or had.equipped) and not isinstance(item, Consumable)
    return _holding(hero, id_, HeldItem(item, had.count + count, equipped))


def _holding(hero: Hero, id_: str, held: HeldItem) -> Hero:
    items = hero.items
    if held.equipped and isinstance(held.item, Weapon | Armour):
        rivals = {key: other for key, other in items.items() if type(other.item) is type(held.item)}
        items = items | {key: replace(other, equipped=False) for key, other in rivals.items()}
    return _with_items(hero, items | {id_: held})


def _with_fewer(hero: Hero, id_: str, count: int) -> Hero:
    left = replace(hero.items[id_], count=hero.items[id_].count - count)
    return _with_items(hero, hero.items | {id_: left} if left.count else without(hero.items, id_))


def _with_items(hero: Hero, items: dict[str, HeldItem]) -> Hero:
    worn = [held.item.blocks for held in items.values() if held.equipped and isinstance(held.item, Armour)]
    return replace(hero, items=items, armour=sum(worn))
