"""What the Narrator poses: calls for Rolls, Requirements and Narrative Integrations."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicles_rpg.actions import Action, ActionDeclared
from events.chronicles_rpg.challenges import (
    CallClosed,
    CallRoll,
    CheckRequirement,
    DeclineCall,
    RequirementChecked,
    RollCalled,
    TriggerIntegration,
    Waive,
    Waived,
)
from events.chronicles_rpg.words import TALENTS_IN, Category
from events.messages import Event
from events.refusals import Moot
from projections.chronicles_rpg.groups import dice_for, penalties_on
from projections.chronicles_rpg.state import RpgTable
from projections.names import by_id, find_id
from service.rules.asking import Asker
from service.rules.chronicles_rpg.actions import Plan, foresee
from service.rules.chronicles_rpg.admission import (
    RpgContext,
    bad_field,
    controlled,
    find_group,
    legend_of,
    require_able,
)
from service.rules.chronicles_rpg.choosing import (
    Attempt,
    group_of,
    opening_side,
    plain_attempt,
    require_dice,
    resolve_choice,
    rolled,
)
from service.rules.chronicles_rpg.defences import potency_rerolls
from service.rules.chronicles_rpg.window import close, require_short_stack
from service.rules.previews import Preview
from service.rules.ruleset import Rule


def admit_call_roll(table: RpgTable, command: CallRoll, asker: Asker) -> CallRoll:
    sheet = table.named(command.character)
    legend_of(sheet)
    require_able(table, sheet)
    if (command.talent is None) == (command.category is None):
        raise bad_field("talent", "A call names either a `talent` or a `category`.")
    if command.low and command.category is None:
        raise bad_field("low", "Only a category has a weakest Talent.")
    return replace(command, character=sheet.id, threshold=command.threshold or table.settings.default_threshold)


def call_roll(table: RpgTable, command: CallRoll, context: RpgContext) -> Iterator[Event]:
    yield RollCalled(
        prompt=f"{context.number}.roll",
        character=table.sheet(command.character).id,
        talents=(command.talent,) if command.talent else TALENTS_IN[command.category or Category.BODY],
        low=command.low,
        threshold=command.threshold or table.settings.default_threshold,
        potency=command.potency,
        friction=command.friction,
        extraordinary_required=command.extraordinary_required,
        reason=command.reason,
    )


def _called(table: RpgTable, id_: str) -> str:
    if id_ not in table.calls:
        raise Moot("no_such_prompt", f'"{id_}" is not an open call for a Roll.')
    return table.calls[id_].character


def admit_decline_call(table: RpgTable, command: DeclineCall, asker: Asker) -> DeclineCall:
    controlled(table, _called(table, command.prompt), asker)
    return command


def decline_call(table: RpgTable, command: DeclineCall, context: RpgContext) -> Iterator[Event]:
    yield CallClosed(command.prompt, _called(table, command.prompt), answered=False)


def admit_waive(table: RpgTable, command: Waive, asker: Asker) -> Waive:
    _called(table, command.prompt)
    return command


def waive(table: RpgTable, command: Waive, context: RpgContext) -> Iterator[Event]:
    yield Waived(command.prompt, _called(table, command.prompt), command.reason)


def admit_check_requirement(table: RpgTable, command: CheckRequirement, asker: Asker) -> CheckRequirement:
    sheet = table.named(command.character)
    return replace(command, character=sheet.id, group=find_group(sheet, command.group))


def check_requirement(table: RpgTable, command: CheckRequirement, context: RpgContext) -> Iterator[Event]:
    sheet = table.sheet(command.character)
    by_id(sheet.groups, command.group, "Dice Group")
    dice = dice_for(sheet, command.group, command.tier, None, sheet.friction + command.friction)
    yield RequirementChecked(sheet.id, command.group, dice, command.needed, dice >= command.needed)


def admit_trigger_integration(table: RpgTable, command: TriggerIntegration, asker: Asker) -> TriggerIntegration:
    sheet = table.named(command.character)
    require_able(table, sheet)
    require_short_stack(table)
    id_ = find_id(table.content.integrations, command.integration, "Narrative Integration")
    command = resolve_choice(
        sheet, replace(command, character=sheet.id, integration=id_), table.content.integrations[id_].talent
    )
    require_dice(sheet, command, penalties_on(sheet, group_of(command), None))
    return command


def _plan_chance(table: RpgTable, command: TriggerIntegration) -> tuple[Action, Attempt]:
    sheet = table.sheet(command.character)
    integration = by_id(table.content.integrations, command.integration, "Narrative Integration")
    threshold = integration.threshold or table.settings.default_threshold
    action = Action(
        roll=table.at + 1, kind="chance", sides=(opening_side(sheet),), threshold=threshold, integration=integration
    )
    return action, plain_attempt(sheet, group_of(command), command.tier)


def trigger_integration(table: RpgTable, command: TriggerIntegration, context: RpgContext) -> Iterator[Event]:
    action, attempt = _plan_chance(table, command)
    yield ActionDeclared(action)
    yield rolled(context, action.roll, table.sheets[command.character], attempt, "pool", command.dice)
    yield from potency_rerolls(context, action.roll)
    if command.accept:
        yield from close(context, action.roll)


def forecast_integration(table: RpgTable, command: TriggerIntegration, asker: Asker) -> Preview:
    return foresee(table, Plan(*_plan_chance(table, command)))


RULES = (
    Rule(CallRoll, admit_call_roll, call_roll, gm_only=True),
    Rule(DeclineCall, admit_decline_call, decline_call),
    Rule(Waive, admit_waive, waive, gm_only=True),
    Rule(CheckRequirement, admit_check_requirement, check_requirement, gm_only=True),
    Rule(TriggerIntegration, admit_trigger_integration, trigger_integration, forecast_integration, gm_only=True),
)
