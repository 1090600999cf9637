"""The fold of a hero's health."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicle.health import (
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
from events.chronicle.sheets import Scar
from projections.chronicle.folds.heroes import unasked
from projections.chronicle.state import ChronicleTable, with_hero
from projections.table import without


def evolve(table: ChronicleTable, event: HealthEvent) -> ChronicleTable:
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
            return with_hero(unasked(table, id_), id_, hp=0, dead=True, conditions={})
        case Recovered():
            stirred = tuple(pair for pair in table.stirred_in_calm if id_ not in pair)
            return with_hero(replace(table, stirred_in_calm=stirred), id_, breather=False)
        case _:
            assert_never(event)
