"""An attack is an Opposed Roll for Harm. Against Goons, or from them, it is a Default Roll."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from events.chronicles_rpg.actions import Blow, Side
from events.chronicles_rpg.attacks import Attack
from events.chronicles_rpg.calls import RollCalled
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.words import HARMABLE, GroupKind, Kind, Reach, Talent, Timing
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicles_rpg.mechanics.groups import strongest
from projections.chronicles_rpg.state import RpgTable
from service.rules.asking import Asker
from service.rules.chronicles_rpg.calls import call_binding, hindered_by
from service.rules.chronicles_rpg.finding import Forestalled, controlled, find_group, require_standing
from service.rules.chronicles_rpg.mechanics.acting import (
    UNPLAYED,
    Plan,
    action_of,
    action_taken,
    admit_entered_defence,
    admit_means,
    attempt_of,
    carry_out,
    foresee,
    tags_of,
)
from service.rules.chronicles_rpg.mechanics.choosing import group_of, opening_side, require_fit
from service.rules.chronicles_rpg.mechanics.defences import opposing_side, resisted_by
from service.rules.chronicles_rpg.mechanics.timing import (
    IN_OWN_MOMENT,
    admit_timing,
    begins_early,
    catch_up,
    require_place,
    require_settled,
    unfinished_with,
)
from service.rules.chronicles_rpg.mechanics.window import close
from service.rules.chronicles_rpg.rolls import named_defence, opponent_of
from service.rules.context import Context
from service.rules.previews import Preview
from service.rules.ruleset import Rule

ATTACK_TALENT = {Reach.MELEE: Talent.FORCE, Reach.RANGED: Talent.TRAJECTORY}


def admit_attack(table: RpgTable, command: Attack, asker: Asker) -> Attack:
    sheet = controlled(table, command.character, asker)
    command = admit_timing(table, sheet, command, asker)
    target = opponent_of(table, sheet, command.target)
    require_place(table, sheet, [target.id], command.timing, asker)
    require_settled(table, target, command.timing, asker)
    if not (sheet.is_pc or command.talent or command.group):
        reaches = (command.reach,) if command.reach else tuple(Reach)
        arms = (id_ for id_, group in sheet.groups.items() if group.weapon in reaches)
        command = replace(command, group=strongest(sheet, arms))
    weapons = (sheet.groups[find_group(sheet, asked)].weapon for asked in (command.item, command.group) if asked)
    reach = command.reach or next(filter(None, weapons), Reach.MELEE)
    command = replace(
        command,
        character=sheet.id,
        target=target.id,
        reach=reach,
        called=tuple(harmable_group(target, asked) for asked in command.called),
        unguarded=command.unguarded or sheet.concealed,
        defence=named_defence(target, command.defence, asker),
    )
    if command.as_default and not command.unguarded:
        raise Refusal("target_guarded", f"{target.name} is not Unguarded, and so gets to defend.")
    if sheet.kind is Kind.GOON:
        command = _admit_goons(table, sheet, command, asker)
    else:
        command = _admit_roller(table, sheet, target, command, asker)
    if command.opposing_dice is not None:
        admit_entered_defence(table, _plan_attack(table, command), asker)
    return command


def _admit_roller(table: RpgTable, sheet: Sheet, target: Sheet, command: Attack, asker: Asker) -> Attack:
    reach = command.reach or Reach.MELEE
    command = admit_means(
        table, sheet, command, asker, ATTACK_TALENT[reach] if sheet.is_pc else None, len(command.called)
    )
    if target.kind is not Kind.GOON and sheet.groups[group_of(command)].weapon is None:
        require_fit(sheet, command, [ATTACK_TALENT[reach], *[Talent.FINESSE] * command.unguarded], asker)
    if call := _call_for(table, sheet, target, command):
        admit_means(table, sheet, hindered_by(command, call), asker, friction=len(command.called))
    return command


def harmable_group(sheet: Sheet, asked: str, talents: Sequence[Talent] = HARMABLE) -> str:
    id_ = find_group(sheet, asked)
    group = sheet.groups[id_]
    if group.kind is GroupKind.TECHNIQUE or (sheet.is_pc and group.kind is GroupKind.TALENT and id_ not in talents):
        raise Refusal("cannot_be_harmed", f"{sheet.name}'s {group.name} cannot be Harmed that way.")
    return id_


def _goons_with(table: RpgTable, sheet: Sheet) -> list[Sheet]:
    return [one for one in table.squad_of(sheet) if one.kind is Kind.GOON]


def _admit_goons(table: RpgTable, sheet: Sheet, command: Attack, asker: Asker) -> Attack:
    if command.talent or command.group or command.item or command.called or command.as_default:
        raise Refusal("goons_never_roll", f"{sheet.name} is a Goon: it has no dice to pick, aim or roll.")
    if any(goon.lag for goon in _goons_with(table, sheet)) and not begins_early(table, sheet, asker):
        raise Refusal("goons_have_attacked", f"{sheet.name} and any Squad mates have had this Moment's attack.")
    return command


def _call_for(table: RpgTable, sheet: Sheet, target: Sheet, command: Attack) -> RollCalled | None:
    defended = opposing_side(target, (), command.unguarded, not command.as_default).faces is None
    return None if defended or sheet.kind is Kind.GOON else call_binding(table, sheet, command)


def _plan_attack(table: RpgTable, command: Attack, number: int = UNPLAYED) -> Plan:
    sheet, target = table.sheet(command.character), table.sheet(command.target)
    if target.defeated:
        raise Moot("out_of_play", f"{target.name} is defeated.")
    call = _call_for(table, sheet, target, command)
    command = hindered_by(command, call)
    goons, strike = sheet.kind is Kind.GOON, target.kind is Kind.GOON
    tags = command.tags if goons else tags_of(sheet, command)
    improvised = not strike and (command.improvised or resisted_by([target], tags))
    side = opposing_side(target, tags, command.unguarded, not command.as_default)
    if goons:
        actor, attempt = opening_side(sheet, faces=(), potency=sheet.potency - improvised), None
        threshold: int | None = min(6, len(_goons_with(table, sheet)) + 1)
    else:
        actor, attempt = (
            opening_side(sheet),
            attempt_of(sheet, command, improvised=improvised, friction=len(command.called)),
        )
        threshold = call.threshold if call else threshold_against(table, side)
    blow = Blow(reach=command.reach, physical=command.physical, called=command.called, strike=strike)
    action = action_of(table, number, command, "attack", (actor, side), threshold=threshold, tags=tags, blow=blow)
    return Plan(action, attempt, {target.id: command.defence}, call, command.opposing_dice)


def threshold_against(table: RpgTable, target: Side) -> int | None:
    return None if target.faces is None else table.settings.default_threshold


def attack(table: RpgTable, command: Attack, context: Context[RpgTable]) -> Iterator[Event]:
    require_standing(context, command.target, acting=False)
    yield from catch_up(context, command.character, command.timing)
    if command.timing in IN_OWN_MOMENT:
        for action in unfinished_with(context.now, context.now.sheets[command.target]):
            yield from close(context, action.roll)
    if table.rules_version >= 2 and context.now.sheets[command.target].defeated:
        raise Forestalled
    plan, sheet = _plan_attack(context.now, command, context.number), context.now.sheets[command.character]
    if sheet.kind is Kind.GOON:
        mates = [goon for goon in _goons_with(context.now, sheet) if goon is not sheet]
        yield from (action_taken(goon, Timing.ORDINARY) for goon in mates if command.timing is Timing.ORDINARY)
    yield from carry_out(context, command, plan)


def forecast_attack(table: RpgTable, command: Attack, asker: Asker) -> Preview:
    return foresee(table, _plan_attack(table, command))


RULES = (Rule(Attack, admit_attack, attack, forecast_attack),)
