"""The GM never rolls: an enemy's or a friend's move, or any other hit, states its damage."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicle.attacks import EnemyMove, EnemyMoved, Hit, Provocation
from events.chronicle.content import SpecialMove
from events.chronicle.fights import EnemyPhaseStarted
from events.chronicle.rolls import Strike
from events.chronicle.sheets import Hero
from events.chronicle.words import Harm
from events.messages import Event
from events.refusals import Broken, Moot, Refusal
from projections.chronicle.state import ChronicleTable, Enemy
from projections.names import find_among
from projections.prose import listed
from service.rules.asking import Asker
from service.rules.chronicle.conditions import inflict
from service.rules.chronicle.finding import (
    character_with,
    content_id,
    enemy_named,
    enemy_with,
    hero_or_other,
    moot_if_out,
    require_standing,
)
from service.rules.chronicle.mechanics.harm import hit_enemy, threaten
from service.rules.chronicle.turns import open_fight
from service.rules.context import Context
from service.rules.ruleset import Rule


def admit_hit(table: ChronicleTable, command: Hit, asker: Asker) -> Hit:
    target = hero_or_other(table, command.character)
    _require_target(target)
    enemy = enemy_named(table, command.enemy) if command.enemy else None
    if enemy:
        require_standing(enemy)
    condition = content_id(table.content.conditions, command.condition, "condition") if command.condition else None
    return replace(command, character=target.id, enemy=enemy.id if enemy else None, condition=condition)


def _require_target(target: Hero | Enemy) -> None:
    if isinstance(target, Hero) and target.down:
        raise Moot("hero_down", f"{target.name} is {'dead' if target.dead else 'down'}, and no target.")
    if isinstance(target, Enemy) and target.out:
        raise Moot("enemy_out", f"{target.name} is out of the fight, and no target.")


def _strike(
    context: Context[ChronicleTable], id_: str, blow: SpecialMove, cause: Provocation, by: str | None
) -> Iterator[Event]:
    """A hero Defends. Nobody rolls for an enemy or a friend, so only their armour counts."""
    if id_ in context.now.heroes:
        text = blow.text if cause == "hit" else None
        yield from threaten(
            context, context.number, id_, blow.damage, cause, enemy=by, condition=blow.condition, text=text
        )
    else:
        yield from hit_enemy(context, id_, blow.damage, Harm.HIT, by, condition=blow.condition)


def hit(table: ChronicleTable, command: Hit, context: Context[ChronicleTable]) -> Iterator[Event]:
    target = character_with(table, command.character)
    if enemy := command.enemy:
        moot_if_out(context, enemy_with(table, enemy))
    _require_target(target)
    blow = SpecialMove(name="Hit", damage=command.damage, condition=command.condition, text=command.text)
    yield from _strike(context, target.id, blow, "hit", enemy)


def admit_enemy_move(table: ChronicleTable, command: EnemyMove, asker: Asker) -> EnemyMove:
    fight, enemy = open_fight(table), enemy_named(table, command.enemy)
    require_standing(enemy)
    if enemy.id not in fight.enemies:
        raise Refusal("not_in_fight", f"{enemy.name} is not in the fight.")
    if enemy.id in fight.moved:
        raise Refusal("already_moved", f"{enemy.name} has made its move this round.")
    # Skipped in rulings, where undoing a hero's turn would otherwise flag every enemy move of that round.
    if not (asker.vouched or enemy.friendly) and (waiting := fight.waiting(table.heroes)):
        names = listed(table.heroes[id_].name for id_ in waiting)
        raise Refusal("heroes_first", f"Yet to go: {names}. To go ahead anyway, play `start_enemy_phase`.")
    for roll in table.rolls.values():
        if isinstance(roll.purpose, Strike) and roll.purpose.enemy == enemy.id:
            asker.wait_for_prompt(f"{table.heroes[roll.character].name}'s attack on it is still waiting for Luck.")
    targets = [hero_or_other(table, asked) for asked in command.targets]
    for target in targets:
        require_standing(target)
        if target.id == enemy.id:
            raise Refusal("own_target", f"{enemy.name} has to aim at someone else.")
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


def enemy_move(table: ChronicleTable, command: EnemyMove, context: Context[ChronicleTable]) -> Iterator[Event]:
    enemy = enemy_with(table, command.enemy)
    moot_if_out(context, enemy)
    move = _move_of(enemy, command.special)
    aimed_at = (character_with(table, id_) for id_ in command.targets)
    targets = tuple(one.id for one in aimed_at if not (one.out if isinstance(one, Enemy) else one.down))
    if not targets:
        raise Moot("hero_down", "Every target is already down.")
    if table.fight and not (table.fight.enemy_phase or enemy.friendly):
        yield EnemyPhaseStarted()
    yield EnemyMoved(enemy.id, move.name, command.special is not None, targets)
    for id_ in targets:
        if move.damage:
            yield from _strike(context, id_, move, "move", enemy.id)
        else:
            yield from inflict(context, id_, move.condition)


RULES = (
    Rule(Hit, admit_hit, hit, gm_only=True),
    Rule(EnemyMove, admit_enemy_move, enemy_move, gm_only=True),
)
