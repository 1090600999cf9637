"""The fold of edits to a sheet."""

from typing import assert_never

from msgspec.structs import asdict, replace

from events.chronicle.edits import EditEvent, EnemyEdited, Reworded, SheetEdited
from events.chronicle.sheets import Scar
from projections.chronicle.state import ChronicleTable, with_enemy, with_hero
from projections.table import without


def evolve(table: ChronicleTable, event: EditEvent) -> ChronicleTable:
    match event:
        case SheetEdited():
            changes = {field: value for field, value in asdict(event).items() if value is not None}
            return with_hero(table, event.character, **without(without(changes, "character"), "reason"))
        case Reworded():
            return _reworded(table, event)
        case EnemyEdited():
            enemy = table.enemies[event.character]
            fields = {"name": event.name, "hp": event.max_hp, "armour": event.armour, "damage": event.damage}
            profile = replace(enemy.profile, **{name: value for name, value in fields.items() if value is not None})
            hp = enemy.hp if event.hp is None else event.hp
            friendly = enemy.friendly if event.friendly is None else event.friendly
            return with_enemy(table, event.character, profile=profile, hp=hp, friendly=friendly)
        case _:
            assert_never(event)


def _reworded(table: ChronicleTable, event: Reworded) -> ChronicleTable:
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
