"""The fold of enemies' moves and the hits that wait for a Defend."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicle.attacks import AttackEvent, Defended, EnemyMoved, Threatened
from projections.chronicle.state import ChronicleTable, with_enemy, with_fight


def evolve(table: ChronicleTable, event: AttackEvent) -> ChronicleTable:
    match event:
        case EnemyMoved(character=id_):
            if event.special:
                table = with_enemy(table, id_, used_specials=(*table.enemies[id_].used_specials, event.move))
            return with_fight(table, moved=(*table.fight.moved, id_)) if table.fight else table
        case Threatened():
            return replace(table, threats=table.threats | {event.prompt: event})
        case Defended():
            return table
        case _:
            assert_never(event)
