"""Heroes roll to attack. The GM never rolls: enemies state their damage."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicle.blows import Attack, EnemyMove, EnemyMoved, Hit
from events.chronicle.content import SpecialMove, Weapon
from events.chronicle.enemies import EnemyFell
from events.chronicle.fights import EnemyPhaseStarted
from events.chronicle.rolls import Strike
from events.chronicle.sheet import Hero
from events.chronicle.words import RollKind, TurnPart
from events.messages import Event
from events.refusals import Broken, Moot, Refusal
from projections.chronicle.state import Chronicle, Enemy
from projections.names import by_id, find_among, find_id
from projections.prose import listed
from service.rules.asking import Asker
from service.rules.chronicle.conditions import inflict
from service.rules.chronicle.finding import (
    Play,
    content_id,
    enemy_named,
    enemy_with,
    hero_named,
    hero_with,
    require_standing,
)
from service.rules.chronicle.harm import threaten
from service.rules.chronicle.pools import Attempt, admit_pool, parts_of, talents_in_play
from service.rules.chronicle.rolling import foretell, throw
from service.rules.chronicle.turns import acting_hero, engage, open_fight, use_turn
from service.rules.previews import Preview
from service.rules.ruleset import Rule

UNARMED = "unarmed"
BARE_HANDS = Weapon(name="bare hands", damage=1)


def _weapons(hero: Hero) -> dict[str, Weapon]:
    return {UNARMED: BARE_HANDS} | {id_: held.item for id_, held in hero.items.items() if isinstance(held.item, Weapon)}


def require_known_weakness(enemy: Enemy, asker: Asker) -> None:
    if not enemy.weakness_revealed:
        asker.require_gm("declare a weakness that has not been revealed")
    if enemy.profile.weakness is None:
        raise Refusal("no_weakness", f"{enemy.name} has no weakness.")


def admit_attack(table: Chronicle, command: Attack, asker: Asker) -> Attack:
    if command.free:
        asker.require_gm("make a roll free")
    hero = acting_hero(table, command.character, asker, None if command.free else TurnPart.ROLL)
    enemy = enemy_named(table, command.enemy)
    require_standing(enemy)
    if command.weakness:
        require_known_weakness(enemy, asker)
    weapons = _weapons(hero)
    in_hand = next((id_ for id_, held in hero.items.items() if held.equipped and id_ in weapons), UNARMED)
    weapon = find_id(weapons, command.weapon or in_hand, "weapon", f"on {hero.name}'s sheet")
    attempt = Attempt(hero, RollKind.ATTACK, weapons[weapon].stat)
    return admit_pool(table, attempt, replace(command, enemy=enemy.id, weapon=weapon), asker)


def _armed(table: Chronicle, command: Attack) -> tuple[Attempt, Weapon]:
    hero = hero_with(table, command.character)
    weapon = by_id(_weapons(hero), command.weapon or UNARMED, "weapon")
    return Attempt(hero, RollKind.ATTACK, weapon.stat), weapon


def attack(table: Chronicle, command: Attack, play: Play) -> Iterator[Event]:
    (attempt, weapon), enemy = _armed(table, command), enemy_with(table, command.enemy)
    if any(isinstance(event, EnemyFell) and event.character == enemy.id for event in play.events):
        raise Moot("enemy_out", f"{enemy.name} has fallen.")
    hero = attempt.hero
    yield from engage(play, hero.id, enemy.id, striking=True)
    if not command.free:
        yield from use_turn(play, hero.id, TurnPart.ROLL)
    bonus = sum(talent.damage for talent in talents_in_play(attempt, command))
    strike = Strike(enemy=enemy.id, weapon=weapon.name, damage=weapon.damage, bonus=bonus, weakness=command.weakness)
    yield from throw(play, attempt, command, command.difficulty, strike)


def forecast_attack(table: Chronicle, command: Attack, asker: Asker) -> Preview:
    return foretell(parts_of(table, _armed(table, command)[0], command), command.difficulty)


def admit_hit(table: Chronicle, command: Hit, asker: Asker) -> Hit:
    hero = hero_named(table, command.character)
    _require_target(hero)
    enemy = enemy_named(table, command.enemy) if command.enemy else None
    if enemy:
        require_standing(enemy)
    condition = content_id(table.content.conditions, command.condition, "condition") if command.condition else None
    return replace(command, character=hero.id, enemy=enemy.id if enemy else None, condition=condition)


def _require_target(hero: Hero) -> None:
    if hero.down:
        raise Moot("hero_down", f"{hero.name} is {'dead' if hero.dead else 'down'}, and no target.")


def hit(table: Chronicle, command: Hit, play: Play) -> Iterator[Event]:
    hero = hero_with(table, command.character)
    enemy = enemy_with(table, command.enemy).id if command.enemy else None
    _require_target(hero)
    yield from threaten(
        play, play.number, hero.id, command.damage, "hit", enemy=enemy, condition=command.condition, text=command.text
    )


def admit_enemy_move(table: Chronicle, command: EnemyMove, asker: Asker) -> EnemyMove:
    fight, enemy = open_fight(table), enemy_named(table, command.enemy)
    require_standing(enemy)
    if enemy.id not in fight.enemies:
        raise Refusal("not_in_fight", f"{enemy.name} is not in the fight.")
    if enemy.id in fight.moved:
        raise Refusal("already_moved", f"{enemy.name} has made its move this round.")
    if waiting := fight.waiting(table.heroes):
        names = listed(table.heroes[id_].name for id_ in waiting)
        raise Refusal("heroes_first", f"Yet to go: {names}. To go ahead anyway, play `start_enemy_phase`.")
    for roll in table.rolls.values():
        if isinstance(roll.purpose, Strike) and roll.purpose.enemy == enemy.id:
            asker.wait_for_prompt(f"{table.heroes[roll.character].name}'s attack on it is still waiting for Luck.")
    targets = [hero_named(table, asked) for asked in command.targets]
    for target in targets:
        require_standing(target)
    special = _unused_special(enemy, command.special) if command.special else None
    return EnemyMove(enemy.id, tuple(dict.fromkeys(target.id for target in targets)), special)


def _unused_special(enemy: Enemy, asked: str) -> str:
    name = find_among(
        enemy.profile.specials, asked, lambda move: (move.name,), "special move", f"for {enemy.name}"
    ).name
    if name in enemy.used_specials:
        raise Refusal("special_used", f"{enemy.name} has already used {name} in this fight.")
    return name


def _move_of(enemy: Enemy, special: str | None) -> SpecialMove:
    beast = enemy.profile
    if special is None:
        return SpecialMove(name=beast.move, damage=beast.damage, condition=beast.condition)
    if move := next((move for move in beast.specials if move.name == special), None):
        return move
    raise Broken("unknown_name", f'{enemy.name} has no special move "{special}".')


def enemy_move(table: Chronicle, command: EnemyMove, play: Play) -> Iterator[Event]:
    enemy = enemy_with(table, command.enemy)
    move = _move_of(enemy, command.special)
    targets = tuple(id_ for id_ in command.targets if not hero_with(table, id_).down)
    if not targets:
        raise Moot("hero_down", "Every target is already down.")
    if table.fight and not table.fight.enemy_phase:
        yield EnemyPhaseStarted()
    yield EnemyMoved(enemy.id, move.name, command.special is not None, targets)
    for id_ in targets:
        if move.damage:
            yield from threaten(play, play.number, id_, move.damage, "move", enemy=enemy.id, condition=move.condition)
        else:
            yield from inflict(play, id_, move.condition)


RULES = (
    Rule(Attack, admit_attack, attack, forecast_attack),
    Rule(Hit, admit_hit, hit, gm_only=True),
    Rule(EnemyMove, admit_enemy_move, enemy_move, gm_only=True),
)
