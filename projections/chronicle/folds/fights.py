"""The fold of fights, rounds and tense scenes."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicle.fights import (
    EnemyPhaseStarted,
    FightEnded,
    FightEvent,
    FightJoined,
    FightLeft,
    FightStarted,
    RoundStarted,
    SceneEnded,
    SceneStarted,
)
from projections.chronicle.folds.heroes import out_of_fight
from projections.chronicle.state import ChronicleTable, Fight, TenseScene, fight_in, with_enemy, with_fight, with_hero


def evolve(table: ChronicleTable, event: FightEvent) -> ChronicleTable:
    match event:
        case FightStarted():
            enemies = (*event.enemies, *event.friends)
            for id_ in enemies:
                table = with_enemy(table, id_, fled=False, used_specials=())
            fight = Fight(id=event.fight, title=event.title, heroes=event.heroes, enemies=enemies)
            # An offer of help is for the moment. A stale one would cost its maker a turn unawares.
            return replace(table, fight=fight, helping={})
        case FightJoined(character=id_):
            if id_ in table.heroes:
                return with_fight(table, heroes=(*fight_in(table).heroes, id_))
            return with_fight(with_enemy(table, id_, fled=False), enemies=(*fight_in(table).enemies, id_))
        case FightLeft(character=id_):
            table = with_fight(out_of_fight(table, id_), departed=(*fight_in(table).departed, id_))
            return with_hero(table, id_, breather=True) if id_ in table.heroes else with_enemy(table, id_, fled=True)
        case EnemyPhaseStarted():
            return with_fight(table, enemy_phase=True, turn=None)
        case RoundStarted():
            table = replace(table, helping={})
            return with_fight(table, round=event.round, turn=None, turns={}, enemy_phase=False, moved=())
        case FightEnded():
            for enemy in table.enemies.values():
                table = with_enemy(table, enemy.id, used_specials=()) if enemy.used_specials else table
            return replace(_after_danger(table, event.heroes), fight=None)
        case SceneStarted():
            return replace(table, scene=TenseScene(event.scene, event.title))
        case SceneEnded():
            return replace(_after_danger(table, event.heroes), scene=None)
        case _:
            assert_never(event)


def _after_danger(table: ChronicleTable, heroes: tuple[str, ...]) -> ChronicleTable:
    for id_ in heroes:
        table = with_hero(table, id_, breather=True)
    return replace(table, stirred_in_danger=(), helping={})
