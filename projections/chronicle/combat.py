"""The folds of enemies, fights and blows."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicle.blows import BlowEvent, Defended, EnemyMoved, Threatened
from events.chronicle.enemies import EnemyAdded, EnemyEdited, EnemyEvent, EnemyFell, EnemyHurt, EnemyRevealed
from events.chronicle.fights import (
    Acted,
    EnemyPhaseStarted,
    FightEnded,
    FightEvent,
    FightJoined,
    FightLeft,
    FightStarted,
    RoundStarted,
    SceneEnded,
    SceneStarted,
    TurnEnded,
    TurnUsed,
)
from events.chronicle.words import TurnPart
from projections.chronicle.sheets import out_of_fight
from projections.chronicle.state import Chronicle, Enemy, Fight, TenseScene, with_enemy, with_fight, with_hero


def evolve_enemies(table: Chronicle, event: EnemyEvent) -> Chronicle:
    id_ = event.character
    match event:
        case EnemyAdded():
            assert event.profile is not None, "only a redacted event has no profile"
            enemy = Enemy(id=id_, profile=event.profile, hp=event.profile.hp, revealed=event.revealed)
            return replace(table, enemies=table.enemies | {id_: enemy})
        case EnemyEdited():
            enemy = table.enemies[id_]
            fields = {"name": event.name, "hp": event.max_hp, "armour": event.armour, "damage": event.damage}
            profile = replace(enemy.profile, **{name: value for name, value in fields.items() if value is not None})
            return with_enemy(table, id_, profile=profile, hp=enemy.hp if event.hp is None else event.hp)
        case EnemyRevealed():
            enemy = table.enemies[id_]
            stats, weakness = enemy.revealed or event.stats, enemy.weakness_revealed or event.weakness
            return with_enemy(table, id_, revealed=stats, weakness_revealed=weakness)
        case EnemyHurt():
            return with_enemy(table, id_, hp=table.enemies[id_].hp - (event.amount or 0))
        case EnemyFell():
            return table
        case _:
            assert_never(event)


def evolve_fights(table: Chronicle, event: FightEvent) -> Chronicle:
    match event:
        case FightStarted():
            for id_ in event.enemies:
                table = with_enemy(table, id_, fled=False, used_specials=())
            fight = Fight(id=event.fight, title=event.title, heroes=event.heroes, enemies=event.enemies)
            # An offer of help is for the moment. A stale one would cost its maker a turn unawares.
            return replace(table, fight=fight, helping={})
        case FightJoined(character=id_):
            if id_ in table.heroes:
                return with_fight(table, heroes=(*_fight(table).heroes, id_))
            return with_fight(with_enemy(table, id_, fled=False), enemies=(*_fight(table).enemies, id_))
        case FightLeft(character=id_):
            table = out_of_fight(table, id_)
            return with_hero(table, id_, breather=True) if id_ in table.heroes else with_enemy(table, id_, fled=True)
        case TurnUsed(character=id_):
            if (before := _fight(table).turn) and before != id_:
                table = _turn_ended(table, before)
            return with_fight(turn_used(table, id_, event.part), turn=id_)
        case TurnEnded():
            return _turn_ended(table, event.character)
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
        case Acted():
            return table
        case _:
            assert_never(event)


def evolve_blows(table: Chronicle, event: BlowEvent) -> Chronicle:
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


def turn_used(table: Chronicle, hero: str, part: TurnPart) -> Chronicle:
    if (fight := table.fight_of(hero)) is None or part in (turn := fight.turn_of(hero)).used:
        return table
    return with_fight(table, turns=fight.turns | {hero: replace(turn, used=(*turn.used, part))})


def _turn_ended(table: Chronicle, hero: str) -> Chronicle:
    fight = _fight(table)
    turns = fight.turns | {hero: replace(fight.turn_of(hero), done=True)}
    return with_fight(table, turns=turns, turn=None if fight.turn == hero else fight.turn)


def _fight(table: Chronicle) -> Fight:
    if table.fight is None:
        raise LookupError("an event of a fight, with no fight")
    return table.fight


def _after_danger(table: Chronicle, heroes: tuple[str, ...]) -> Chronicle:
    for id_ in heroes:
        table = with_hero(table, id_, breather=True)
    return replace(table, stirred_in_danger=(), helping={})
