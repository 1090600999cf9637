"""The fold of enemies' sheets."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicle.enemies import EnemyAdded, EnemyEvent, EnemyFell, EnemyHealed, EnemyHurt, EnemyRevealed
from projections.chronicle.state import ChronicleTable, Enemy, with_enemy


def evolve(table: ChronicleTable, event: EnemyEvent) -> ChronicleTable:
    id_ = event.character
    match event:
        case EnemyAdded():
            assert event.profile is not None, "only a redacted event has no profile"
            enemy = Enemy(
                id=id_, profile=event.profile, hp=event.profile.hp, revealed=event.revealed, friendly=event.friendly
            )
            return replace(table, enemies=table.enemies | {id_: enemy})
        case EnemyRevealed():
            enemy = table.enemies[id_]
            stats, weakness = enemy.revealed or event.stats, enemy.weakness_revealed or event.weakness
            return with_enemy(table, id_, revealed=stats, weakness_revealed=weakness)
        case EnemyHurt():
            return with_enemy(table, id_, hp=table.enemies[id_].hp - (event.amount or 0))
        case EnemyHealed():
            return with_enemy(table, id_, hp=table.enemies[id_].hp + (event.amount or 0))
        case EnemyFell():
            return table
        case _:
            assert_never(event)
