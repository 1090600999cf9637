"""An attack hits on more successes than the defence. It deals the weapon's Wounds less armour, +1 on a critical."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from events.messages import Event
from events.refusals import Broken, Refusal
from events.valoria.attacks import Attack, Attacked
from events.valoria.content import BODY, SpellEffect, Weapon
from events.valoria.effects import EffectEnded, EffectKind
from events.valoria.rolls import RollKind, RollOutcome
from events.valoria.sheets import UNARMED, Sheet
from projections.names import by_id, plain
from projections.valoria.state import ValoriaTable
from service.rules.asking import Asker
from service.rules.context import Context
from service.rules.previews import Preview
from service.rules.ruleset import Rule
from service.rules.valoria import finding
from service.rules.valoria.mechanics import harm, inventory, pools, turns, workings
from service.rules.valoria.mechanics.pools import admit_extra_skills, admit_modifier

FISTS = Weapon(name=UNARMED, damage=1)


def admit_attack(table: ValoriaTable, command: Attack, asker: Asker) -> Attack:
    sheet, target = finding.controlled(table, command.character, asker), finding.character(table, command.target)
    turns.require_effort(table, sheet, asker, "action", attacking=True)
    turns.require_reach(table, sheet, target)
    if target is sheet:
        raise Refusal("cannot_attack_self", f"{sheet.name} can only attack someone else.")
    admit_modifier(command.modifier, asker)
    weapon_id = _chosen_weapon(sheet, command.weapon)
    weapon = _weapon(sheet, weapon_id)
    usual = plain(weapon.attribute)
    skill = finding.skill(table, sheet, command.skill or weapon.skill, [weapon.skill])
    defence = finding.skill(table, target, command.defence_skill or target.defence_skill, [target.defence_skill])
    if plain(defence) != plain(target.defence_skill):
        asker.require_gm(f"choose how {target.name} defends")
    command = replace(
        command,
        character=sheet.id,
        target=target.id,
        weapon=weapon_id,
        attribute=finding.attribute(table, command.attribute or usual, [*sheet.attributes, usual]),
        skill=skill,
        extra_skills=admit_extra_skills(table, sheet, skill, command.extra_skills, asker),
        defence_skill=defence,
    )
    pools.admit_opposing_dice(table, command, _throws(table, command)[1], asker)
    return command


def forecast_attack(table: ValoriaTable, command: Attack, asker: Asker) -> Preview:
    return pools.forecast_contest(*_throws(table, command))


def attack(table: ValoriaTable, command: Attack, context: Context[ValoriaTable]) -> Iterator[Event]:
    sheet, target = finding.sheet_of(table, command.character), finding.sheet_of(table, command.target)
    weapon = _weapon(sheet, command.weapon or UNARMED)
    yield from turns.spend(context, sheet.id, "action")
    imbued = [effect for effect in context.now.sheets[sheet.id].effects if effect.kind is EffectKind.SPELL_WEAPON]
    yield Attacked(sheet.id, target.id, weapon.name, imbued[0].name if imbued else None)
    yield from (EffectEnded(sheet.id, effect.id, effect.name, "used") for effect in imbued)
    outcome = yield from pools.contest(context, *_throws(context.now, command), command)
    if not outcome.passed:
        return
    spells = {f"{effect.id}.hit": effect.spell for effect in imbued if effect.spell}
    damage = weapon.damage + sum(spell.amount for spell in spells.values() if spell.effect is SpellEffect.DAMAGE)
    critical = outcome is RollOutcome.CRITICAL_SUCCESS
    yield harm.blow(context.now.sheets[target.id], damage, "attack", sheet.id, critical=critical)
    yield from workings.bestow(context, spells, sheet.id, target.id)


def _chosen_weapon(sheet: Sheet, asked: str | None) -> str:
    if asked is None:
        return sheet.deadliest
    return UNARMED if plain(asked) == UNARMED else inventory.held(sheet, asked).id


def _weapon(sheet: Sheet, id_: str) -> Weapon:
    item = FISTS if id_ == UNARMED else by_id(sheet.items, id_, "item").item
    if not isinstance(item, Weapon):
        raise Broken("not_a_weapon", f"{item.name} is not a weapon.")
    return item


def _throws(table: ValoriaTable, command: Attack) -> tuple[pools.Throw, pools.Throw]:
    sheet, target = table.sheets[command.character], table.sheets[command.target]
    skills = (command.skill, *command.extra_skills)
    return (
        pools.gather(sheet, RollKind.ATTACK, command.attribute or BODY, skills, command.modifier),
        pools.oppose(target, RollKind.DEFEND, BODY, command.defence_skill or target.defence_skill),
    )


RULES: tuple[Rule[ValoriaTable, Any], ...] = (Rule(Attack, admit_attack, attack, forecast_attack),)
