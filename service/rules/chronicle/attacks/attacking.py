"""An attack rolls the weapon's Stat, and deals its damage for each success."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicle.attacks import Attack
from events.chronicle.content import Weapon
from events.chronicle.rolls import Strike
from events.chronicle.sheets import Hero
from events.chronicle.words import RollKind, TurnPart
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicle.state import ChronicleTable, Enemy
from projections.names import by_id, find_id
from service.rules.asking import Asker
from service.rules.chronicle.finding import (
    character_with,
    enemy_with,
    hero_with,
    moot_if_out,
    opponent_named,
    standing_hero,
)
from service.rules.chronicle.mechanics.calls import bound_by_call, call_of, dice_granted
from service.rules.chronicle.mechanics.pools import Attempt, admit_pool, parts_of, talents_in_play
from service.rules.chronicle.mechanics.rolling import foretell, throw_in_turn
from service.rules.chronicle.turns import acting_hero, as_engaged, engage
from service.rules.context import Context
from service.rules.previews import Preview
from service.rules.ruleset import Rule

UNARMED = "unarmed"
BARE_HANDS = Weapon(name="bare hands", damage=1)


def weapons_of(hero: Hero) -> dict[str, Weapon]:
    return {UNARMED: BARE_HANDS} | {id_: held.item for id_, held in hero.items.items() if isinstance(held.item, Weapon)}


def in_hand(hero: Hero) -> str:
    return next((id_ for id_, held in hero.items.items() if held.equipped and isinstance(held.item, Weapon)), UNARMED)


def require_known_weakness(enemy: Hero | Enemy, asker: Asker) -> None:
    if isinstance(enemy, Enemy) and not enemy.weakness_revealed:
        asker.require_gm("declare a weakness that has not been revealed")
    if isinstance(enemy, Hero) or enemy.profile.weakness is None:
        raise Refusal("no_weakness", f"{enemy.name} has no weakness.")


def admit_attack(table: ChronicleTable, command: Attack, asker: Asker) -> Attack:
    if command.free:
        asker.require_gm("make a roll free")
    hero = acting_hero(table, command.character, asker, None if command.free else TurnPart.ROLL)
    enemy = opponent_named(table, hero, command.enemy)
    if command.weakness:
        require_known_weakness(enemy, asker)
    weapons = weapons_of(hero)
    weapon = find_id(weapons, command.weapon or in_hand(hero), "weapon", f"on {hero.name}'s sheet")
    command = replace(command, character=hero.id, enemy=enemy.id, weapon=weapon)
    command = bound_by_call(table, hero.id, weapons[weapon].stat, command, asker)
    return admit_pool(table, _armed(table, command)[0], command, asker)


def _armed(table: ChronicleTable, command: Attack) -> tuple[Attempt, Weapon]:
    hero = as_engaged(table, hero_with(table, command.character), command.enemy, striking=True)
    weapon = by_id(weapons_of(hero), command.weapon or UNARMED, "weapon")
    return Attempt(hero, RollKind.ATTACK, weapon.stat, dice_granted(call_of(table, hero.id, command))), weapon


def attack(table: ChronicleTable, command: Attack, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = standing_hero(context, command.character)
    enemy = character_with(table, command.enemy) if table.rules_version >= 2 else enemy_with(table, command.enemy)
    if isinstance(enemy, Enemy) and enemy.down:
        raise Moot("enemy_out", f"{enemy.name} has fallen.")
    moot_if_out(context, enemy)
    attempt, weapon = _armed(table, command)
    bonus = sum(talent.damage for talent in talents_in_play(attempt, command))
    strike = Strike(enemy=enemy.id, weapon=weapon.name, damage=weapon.damage, bonus=bonus, weakness=command.weakness)
    yield from engage(context, hero.id, enemy.id, striking=True)
    yield from throw_in_turn(context, attempt, command, strike)


def forecast_attack(table: ChronicleTable, command: Attack, asker: Asker) -> Preview:
    return foretell(table, parts_of(table, _armed(table, command)[0], command), command.difficulty)


RULES = (Rule(Attack, admit_attack, attack, forecast_attack),)
