"""What the Narrator poses: Requirements and Narrative Integrations."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicles_rpg.actions import Action, ActionDeclared
from events.chronicles_rpg.challenges import CheckRequirement, RequirementChecked, TriggerIntegration
from events.messages import Event
from projections.chronicles_rpg.mechanics.groups import dice_for, penalties_on
from projections.chronicles_rpg.state import RpgTable
from projections.names import by_id, find_id
from service.rules.asking import Asker
from service.rules.chronicles_rpg.finding import find_group, require_able, require_standing
from service.rules.chronicles_rpg.mechanics.acting import UNPLAYED, Plan, foresee
from service.rules.chronicles_rpg.mechanics.choosing import (
    Attempt,
    group_of,
    opening_side,
    plain_attempt,
    require_dice,
    resolve_choice,
    rolled,
)
from service.rules.chronicles_rpg.mechanics.defences import potency_rerolls
from service.rules.chronicles_rpg.mechanics.window import close, require_short_stack
from service.rules.context import Context
from service.rules.previews import Preview
from service.rules.ruleset import Rule


def admit_check_requirement(table: RpgTable, command: CheckRequirement, asker: Asker) -> CheckRequirement:
    sheet = table.named(command.character)
    return replace(command, character=sheet.id, group=find_group(sheet, command.group))


def check_requirement(table: RpgTable, command: CheckRequirement, context: Context[RpgTable]) -> Iterator[Event]:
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


def _plan_chance(table: RpgTable, command: TriggerIntegration, number: int = UNPLAYED) -> tuple[Action, Attempt]:
    sheet = table.sheet(command.character)
    integration = by_id(table.content.integrations, command.integration, "Narrative Integration")
    threshold = integration.threshold or table.settings.default_threshold
    action = Action(
        roll=number, kind="chance", sides=(opening_side(sheet),), threshold=threshold, integration=integration
    )
    return action, plain_attempt(sheet, group_of(command), command.tier)


def trigger_integration(table: RpgTable, command: TriggerIntegration, context: Context[RpgTable]) -> Iterator[Event]:
    require_standing(context, command.character)
    action, attempt = _plan_chance(table, command, context.number)
    yield ActionDeclared(action)
    yield rolled(context, action.roll, table.sheets[command.character], attempt, "pool", command.dice)
    yield from potency_rerolls(context, action.roll)
    if command.accept:
        yield from close(context, action.roll)


def forecast_integration(table: RpgTable, command: TriggerIntegration, asker: Asker) -> Preview:
    return foresee(table, Plan(*_plan_chance(table, command)))


RULES = (
    Rule(CheckRequirement, admit_check_requirement, check_requirement, gm_only=True),
    Rule(TriggerIntegration, admit_trigger_integration, trigger_integration, forecast_integration, gm_only=True),
)
