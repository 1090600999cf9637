"""Meeting an attack: defending, Intercepting it for a Squad mate, and holding a Parry ready."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicles_rpg.actions import Action, Side
from events.chronicles_rpg.attacks import Defend, Intercept, Intercepted, Parry, ParryReadied
from events.chronicles_rpg.sheets import HeldParry, Sheet
from events.chronicles_rpg.words import Reach, Talent, Timing
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicles_rpg.mechanics.groups import (
    defending_groups,
    dice_in,
    penalties_on,
    tier_of,
    usual_defence,
    whole,
)
from projections.chronicles_rpg.mechanics.reactions import can_intercept
from projections.chronicles_rpg.mechanics.verdicts import awaited
from projections.chronicles_rpg.odds import as_odds, chance_of
from projections.chronicles_rpg.state import RpgTable
from projections.names import by_id
from service.rules.asking import Asker
from service.rules.chronicles_rpg.attacks.attacking import threshold_against
from service.rules.chronicles_rpg.finding import controlled, require_present, require_standing
from service.rules.chronicles_rpg.mechanics.acting import action_taken, wielded
from service.rules.chronicles_rpg.mechanics.choosing import (
    Attempt,
    RpgPreview,
    group_of,
    plain_attempt,
    require_dice,
    require_fit,
    resolve_choice,
)
from service.rules.chronicles_rpg.mechanics.defences import (
    as_if_defended,
    defend_at_once,
    opposing_side,
    rerolls_await,
    roll_defence,
)
from service.rules.chronicles_rpg.mechanics.timing import catch_up, require_free, require_timing
from service.rules.chronicles_rpg.mechanics.window import on_top, pending
from service.rules.context import Context
from service.rules.previews import Preview
from service.rules.ruleset import Rule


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


def defend(table: RpgTable, command: Defend, context: Context[RpgTable]) -> Iterator[Event]:
    action, side = _defending(table, command)
    yield from roll_defence(
        context, action.roll, side.character, _defence(table, command, side), command.dice, chosen=True
    )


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


def intercept(table: RpgTable, command: Intercept, context: Context[RpgTable]) -> Iterator[Event]:
    require_standing(context, command.character)
    action, sheet = pending(table, command.roll), table.sheet(command.character)
    if not can_intercept(table, action, sheet):
        raise Moot("cannot_intercept", f"Act {action.roll} is no attack that {sheet.name} could step into.")
    side = opposing_side(sheet, action.tags, unguarded=False)
    from_goons = action.sides[0].faces == ()
    yield Intercepted(action.roll, sheet.id, side, action.threshold if from_goons else threshold_against(table, side))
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


def parry(table: RpgTable, command: Parry, context: Context[RpgTable]) -> Iterator[Event]:
    yield from catch_up(context, command.character)
    sheet = context.now.sheet(command.character)
    parry = _parry_of(sheet, command)
    yield action_taken(sheet, Timing.ORDINARY, item=command.item)
    yield ParryReadied(sheet.id, replace(parry, dice=max(1, parry.dice)))


RULES = (
    Rule(Defend, admit_defend, defend, forecast_defend),
    Rule(Intercept, admit_intercept, intercept),
    Rule(Parry, admit_parry, parry),
)
