"""An attack is an Opposed Roll for Harm. Against Goons, or from them, it is a Default Roll."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from events.chronicles_rpg.actions import Action, Blow, Side
from events.chronicles_rpg.harm import Attack, Defend, Intercept, Intercepted, Parry, ParryReadied
from events.chronicles_rpg.sheets import HeldParry, Sheet
from events.chronicles_rpg.words import HARMABLE, GroupKind, Kind, Reach, Talent, Timing
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicles_rpg.groups import defending_groups, dice_in, penalties_on, tier_of, usual_defence, whole
from projections.chronicles_rpg.odds import as_odds, chance_of
from projections.chronicles_rpg.reactions import can_intercept
from projections.chronicles_rpg.state import RpgTable
from projections.chronicles_rpg.verdicts import awaited
from projections.names import by_id
from service.rules.asking import Asker
from service.rules.chronicles_rpg.actions import (
    Plan,
    action_of,
    action_taken,
    admit_means,
    admit_timing,
    attempt_of,
    carry_out,
    catch_up,
    foresee,
    require_free,
    require_timing,
    tags_of,
    wielded,
)
from service.rules.chronicles_rpg.choosing import (
    Attempt,
    RpgPreview,
    Scene,
    controlled,
    find_group,
    group_of,
    opening_side,
    plain_attempt,
    require_dice,
    require_fit,
    require_present,
    resolve_choice,
)
from service.rules.chronicles_rpg.defences import (
    as_if_defended,
    defend_at_once,
    opposing_side,
    rerolls_await,
    resisted_by,
    roll_defence,
)
from service.rules.chronicles_rpg.rolls import named_defence, opponent_of
from service.rules.chronicles_rpg.window import on_top, pending
from service.rules.previews import Preview
from service.rules.ruleset import Rule

ATTACK_TALENT = {Reach.MELEE: Talent.FORCE, Reach.RANGED: Talent.TRAJECTORY}


def admit_attack(table: RpgTable, command: Attack, asker: Asker) -> Attack:
    sheet = controlled(table, command.character, asker)
    command = admit_timing(table, sheet, command, asker)
    target = opponent_of(table, sheet, command.target)
    weapons = (sheet.groups[find_group(sheet, asked)].weapon for asked in (command.item, command.group) if asked)
    reach = command.reach or next(filter(None, weapons), Reach.MELEE)
    command = replace(
        command,
        character=sheet.id,
        target=target.id,
        reach=reach,
        called=tuple(harmable_group(target, asked) for asked in command.called),
        unguarded=command.unguarded or sheet.concealed,
        defense=named_defence(target, command.defense, asker),
    )
    if command.as_default and not command.unguarded:
        raise Refusal("target_guarded", f"{target.name} is not Unguarded, and so gets to defend.")
    if sheet.kind is Kind.GOON:
        return _admit_goons(table, sheet, command)
    command = admit_means(sheet, command, asker, ATTACK_TALENT[reach] if sheet.is_pc else None, len(command.called))
    if target.kind is not Kind.GOON and sheet.groups[group_of(command)].weapon is None:
        require_fit(sheet, command, [ATTACK_TALENT[reach], *[Talent.FINESSE] * command.unguarded], asker)
    return command


def harmable_group(sheet: Sheet, asked: str, talents: Sequence[Talent] = HARMABLE) -> str:
    id_ = find_group(sheet, asked)
    group = sheet.groups[id_]
    if group.kind is GroupKind.TECHNIQUE or (sheet.is_pc and group.kind is GroupKind.TALENT and id_ not in talents):
        raise Refusal("cannot_be_harmed", f"{sheet.name}'s {group.name} cannot be Harmed that way.")
    return id_


def _goons_with(table: RpgTable, sheet: Sheet) -> list[Sheet]:
    return [one for one in table.squad_of(sheet) if one.kind is Kind.GOON]


def _admit_goons(table: RpgTable, sheet: Sheet, command: Attack) -> Attack:
    if command.talent or command.group or command.item or command.called or command.as_default:
        raise Refusal("goons_never_roll", f"{sheet.name} is a Goon: it has no dice to pick, aim or roll.")
    if any(goon.lag for goon in _goons_with(table, sheet)):
        raise Refusal("goons_have_attacked", f"{sheet.name} and any Squad mates have had this Moment's attack.")
    return command


def _plan_attack(table: RpgTable, command: Attack) -> Plan:
    sheet, target = table.sheet(command.character), table.sheet(command.target)
    if target.defeated:
        raise Moot("out_of_play", f"{target.name} is defeated.")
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
        threshold = _threshold_against(table, side)
    blow = Blow(reach=command.reach, physical=command.physical, called=command.called, strike=strike)
    action = action_of(table, command, "attack", (actor, side), threshold=threshold, tags=tags, blow=blow)
    return Plan(action, attempt, {target.id: command.defense})


def _threshold_against(table: RpgTable, target: Side) -> int | None:
    return None if target.faces is None else table.settings.default_threshold


def make_attack(table: RpgTable, command: Attack, context: Scene) -> Iterator[Event]:
    yield from catch_up(context, command.character, command.timing)
    plan, sheet = _plan_attack(context.now, command), context.now.sheets[command.character]
    if sheet.kind is Kind.GOON:
        mates = [goon for goon in _goons_with(context.now, sheet) if goon is not sheet]
        yield from (action_taken(goon, Timing.ORDINARY) for goon in mates if command.timing is Timing.ORDINARY)
    yield from carry_out(context, command, plan)


def forecast_attack(table: RpgTable, command: Attack, asker: Asker) -> Preview:
    return foresee(table, _plan_attack(table, command))


def _defending(table: RpgTable, command: Defend) -> tuple[Action, Side]:
    action = pending(table, command.roll)
    side = action.side_of(command.character)
    if side is None or side.faces is not None:
        raise Moot("nothing_to_defend", f"Act {action.roll} is not waiting for that character's dice.")
    return action, side


def admit_defend(table: RpgTable, command: Defend, asker: Asker) -> Defend:
    sheet = controlled(table, command.character, asker)
    rolls = [
        action.roll for action in table.actions.values() if any(side.character == sheet.id for side in awaited(action))
    ]
    if not (rolls or command.roll):
        raise Moot("nothing_to_defend", f"{sheet.name} has nothing to defend against.")
    command = replace(command, character=sheet.id, roll=on_top(table, command.roll or rolls[-1], asker).roll)
    action, _ = _defending(table, command)
    command = resolve_choice(sheet, command, usual_defence(sheet, action))
    require_fit(sheet, command, defending_groups(sheet, action), asker)
    require_dice(sheet, command, penalties_on(sheet, group_of(command), None))
    return command


def _defence(table: RpgTable, command: Defend, side: Side) -> Attempt:
    return plain_attempt(
        table.sheets[side.character], group_of(command), command.tier, side.improvised or command.improvised
    )


def defend(table: RpgTable, command: Defend, context: Scene) -> Iterator[Event]:
    action, side = _defending(table, command)
    yield from roll_defence(context, action.roll, side.character, _defence(table, command, side), "pool", command.dice)


def forecast_defend(table: RpgTable, command: Defend, asker: Asker) -> Preview:
    action, side = _defending(table, command)
    attempt, fresh = _defence(table, command, side), [one.character for one in awaited(action)]
    sides = tuple(attempt.as_side(one) if one is side else one for one in action.sides)
    defended = as_if_defended(table, replace(action, sides=sides), {})
    chance = chance_of(defended, side.character, fresh, rerolls_await(action, side.character))
    return RpgPreview(pool=attempt.pool, odds=as_odds(chance))


def admit_intercept(table: RpgTable, command: Intercept, asker: Asker) -> Intercept:
    sheet = controlled(table, command.character, asker)
    require_present(sheet)
    if not can_intercept(table, on_top(table, command.roll, asker), sheet):
        raise Refusal("cannot_intercept", f"{sheet.name} can Intercept only a physical attack on a Squad mate, once.")
    return replace(command, character=sheet.id)


def intercept(table: RpgTable, command: Intercept, context: Scene) -> Iterator[Event]:
    action, sheet = pending(table, command.roll), table.sheet(command.character)
    if action.kind != "attack" or action.blow is None or action.blow.strike or action.side_of(sheet.id):
        raise Moot("cannot_intercept", f"Act {action.roll} is no attack that {sheet.name} could step into.")
    side = opposing_side(sheet, action.tags, unguarded=False)
    from_goons = action.sides[0].faces == ()
    yield Intercepted(action.roll, sheet.id, side, action.threshold if from_goons else _threshold_against(table, side))
    yield from defend_at_once(context, action.roll, {}, everyone=False)


def admit_parry(table: RpgTable, command: Parry, asker: Asker) -> Parry:
    sheet = controlled(table, command.character, asker)
    require_timing(table, sheet, Timing.ORDINARY, asker)
    require_free(table, sheet, asker)
    if sheet.parry:
        raise Refusal("already_parrying", f"{sheet.name} is already holding a Parry.")
    weapons = [
        id_
        for id_, group in sheet.groups.items()
        if group.weapon is Reach.MELEE and group.wielded and (whole(group) or not group.dice)
    ]
    item = wielded(sheet, command.item) if command.item else next(iter(weapons), None)
    if item not in weapons:
        raise Refusal("no_melee_weapon", f"{sheet.name} needs a wielded melee weapon to Parry with.")
    command = replace(command, character=sheet.id, item=item)
    if _parry_of(sheet, command).dice == 0:
        raise Refusal("no_dice", f"{sheet.name} has no dice to Parry with.")
    return command


def _parry_of(sheet: Sheet, command: Parry) -> HeldParry:
    """A Player Character parries with Force. Someone with no Talents uses the weapon's own dice."""
    id_ = Talent.FORCE.value if Talent.FORCE in sheet.groups else str(command.item)
    group = by_id(sheet.groups, id_, "item")
    dice = dice_in(group, command.tier, penalties_on(sheet, id_, Timing.ORDINARY, item=command.item).total)
    return HeldParry(min(dice, 1) if sheet.crisis else dice, tier_of(group, command.tier))


def ready_parry(table: RpgTable, command: Parry, context: Scene) -> Iterator[Event]:
    yield from catch_up(context, command.character)
    sheet = context.now.sheet(command.character)
    parry = _parry_of(sheet, command)
    yield action_taken(sheet, Timing.ORDINARY, item=command.item)
    yield ParryReadied(sheet.id, replace(parry, dice=max(1, parry.dice)))


RULES = (
    Rule(Attack, admit_attack, make_attack, forecast_attack),
    Rule(Defend, admit_defend, defend, forecast_defend),
    Rule(Intercept, admit_intercept, intercept),
    Rule(Parry, admit_parry, ready_parry),
)
