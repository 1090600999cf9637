"""What every Action goes through: its means, its penalties and its Roll."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from events.chronicles_rpg.actions import Acting, Action, ActionDeclared, ActionKind, ActionTaken, Side
from events.chronicles_rpg.attacks import Attack
from events.chronicles_rpg.calls import CallClosed, RollCalled
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.words import Boon, Tier, Timing
from events.messages import Event, visibility_of
from events.refusals import Refusal
from events.words import Visibility
from projections.chronicles_rpg.mechanics.groups import Penalties, broken, penalties_on
from projections.chronicles_rpg.mechanics.verdicts import awaited, rerolls_of
from projections.chronicles_rpg.odds import odds_of, totals
from projections.chronicles_rpg.state import RpgTable
from projections.names import by_id, find_id
from service.rules.asking import Asker
from service.rules.chronicles_rpg.finding import bad_field, find_group
from service.rules.chronicles_rpg.mechanics.choosing import (
    Attempt,
    RpgPreview,
    group_of,
    pool_for,
    potency_of,
    require_dice,
    resolve_choice,
    rolled,
)
from service.rules.chronicles_rpg.mechanics.defences import (
    as_if_defended,
    default_defence,
    defend_at_once,
    potency_rerolls,
    unasked,
)
from service.rules.chronicles_rpg.mechanics.timing import BOON_FOR, A, begins_early
from service.rules.chronicles_rpg.mechanics.window import close
from service.rules.context import Context
from service.rules.opposing_dice import admit_opposing_dice
from service.rules.previews import Pool

# The number of an Action that is only being foreseen.
UNPLAYED = 0


class Plan(NamedTuple):
    """An Action ready to be rolled. Goons have no `attempt`."""

    action: Action
    attempt: Attempt | None
    defences: Mapping[str, str | None] = {}
    # The call that it answers without having named it.
    call: RollCalled | None = None
    opposing_dice: tuple[int, ...] | None = None


def admit_means(
    table: RpgTable, sheet: Sheet, command: A, asker: Asker, default: str | None = None, friction: int = 0
) -> A:
    """Resolve what the Action is taken with."""
    if command.superior:
        asker.require_gm("grant Superior Potency")
    command = resolve_choice(sheet, command, default)
    if command.item:
        command = replace(command, item=wielded(sheet, command.item))
    if command.benefit:
        command = replace(
            command, benefit=find_id(sheet.benefits, command.benefit, "benefit", f"that {sheet.name} knows")
        )
    if command.extraordinary_required and command.tier is not Tier.EXTRAORDINARY:
        raise Refusal("extraordinary_required", "Only an Extraordinary Dice Group will do for this.")
    if command.timing is Timing.ORDINARY and begins_early(table, sheet, asker):
        sheet = replace(sheet, lag=0)
    require_dice(sheet, command, _penalties(sheet, command, friction))
    return command


def admit_entered_defence(table: RpgTable, plan: Plan, asker: Asker) -> None:
    """`opposing_dice` are for the one opponent who defends in this act."""
    defenders = unasked(plan.action, plan.defences)
    if len(defenders) == 1:
        sheet = table.sheets[defenders[0].character]
        needed = default_defence(table, plan.action, defenders[0], plan.defences.get(sheet.id)).pool.dice
        admit_opposing_dice(table, plan.opposing_dice, asker, name=sheet.name, owner=sheet.owner, needed=needed)
    elif not asker.vouched:
        why = f"{len(defenders)} do" if defenders else "none does. A Player Character gives their `dice` to `defend`"
        raise bad_field("opposing_dice", f"`opposing_dice` are for one opponent who rolls in this act, and {why}.")


def wielded(sheet: Sheet, asked: str) -> str:
    id_ = find_group(sheet, asked)
    item = sheet.groups[id_]
    if not item.wielded:
        raise Refusal("not_wielded", f"{sheet.name} is not wielding {item.name}.")
    if broken(item):
        raise Refusal("item_broken", f"{sheet.name}'s {item.name} is broken.")
    return id_


def _item_used(sheet: Sheet, command: Acting) -> str | None:
    return command.item or (group_of(command) if sheet.groups[group_of(command)].wielded else None)


def _penalties(sheet: Sheet, command: Acting, friction: int) -> Penalties:
    return penalties_on(
        sheet, group_of(command), command.timing, command.friction + friction, _item_used(sheet, command)
    )


def tags_of(sheet: Sheet, command: Acting) -> tuple[str, ...]:
    groups = [by_id(sheet.groups, id_, "Dice Group") for id_ in (group_of(command), command.item) if id_]
    return (*command.tags, *(tag for group in groups for tag in group.tags))


def attempt_of(sheet: Sheet, command: Acting, *, improvised: bool, friction: int = 0, short: bool = False) -> Attempt:
    id_ = group_of(command)
    group = by_id(sheet.groups, id_, "Dice Group")
    item = by_id(sheet.groups, command.item, "item") if command.item else None
    effect = sheet.benefits[command.benefit].effect if command.benefit in sheet.benefits else None
    potency = potency_of(group, command.tier, improvised and effect != "prepared", command.extraordinary_required, item)
    superior = command.superior or effect == "superior" or Boon.SUPERIOR in sheet.boons
    pool = pool_for(sheet, id_, command.tier, _penalties(sheet, command, friction), short)
    return Attempt(id_, command.tier, pool, potency, superior)


def action_of(
    table: RpgTable, number: int, command: Acting, kind: ActionKind, sides: tuple[Side, ...], **values: Any
) -> Action:
    interrupts = command.interrupts if command.interrupts in table.actions else None
    return Action(roll=number, kind=kind, sides=sides, interrupts=interrupts, reroll=command.reroll, **values)


def action_taken(sheet: Sheet, timing: Timing, *boons: Boon, **values: Any) -> ActionTaken:
    used = tuple([boon for boon in boons if boon in sheet.boons])
    return ActionTaken(sheet.id, timing, sheet.lag + (timing is Timing.ORDINARY), boons=used, **values)


def rolling_action_taken(sheet: Sheet, command: Acting, roll: int | None) -> ActionTaken:
    boons = [BOON_FOR[command.timing]] if command.timing in BOON_FOR else []
    item = _item_used(sheet, command) if group_of(command) in sheet.groups else None
    attack = isinstance(command, Attack)
    return action_taken(sheet, command.timing, *boons, Boon.SUPERIOR, roll=roll, item=item, attack=attack)


def carry_out(context: Context[RpgTable], command: Acting, plan: Plan) -> Iterator[Event]:
    roll, sheet = plan.action.roll, context.now.sheets[plan.action.sides[0].character]
    public = visibility_of(command) is Visibility.PUBLIC
    if plan.call:
        yield CallClosed(plan.call.prompt, sheet.id, answered=True)
    if public:
        yield rolling_action_taken(sheet, command, roll)
    yield ActionDeclared(plan.action)
    if plan.attempt:
        yield rolled(context, roll, sheet, plan.attempt, "pool", command.dice)
    if awaited(context.now.actions[roll]):
        yield from defend_at_once(context, roll, plan.defences, everyone=False, entered=plan.opposing_dice)
    else:
        yield from potency_rerolls(context, roll)
    if command.accept and public:
        yield from close(context, roll)


def foresee(table: RpgTable, plan: Plan) -> RpgPreview:
    action, attempt = plan.action, plan.attempt
    if attempt:
        action = replace(action, sides=(attempt.as_side(action.sides[0]), *action.sides[1:]))
    pool = attempt.pool if attempt else Pool(0, ())
    spread = totals(pool.dice, rerolls_of(action), "short") if action.kind == "short" else None
    chances = {total: float(chance) for total, chance in spread.items()} if spread else None
    return RpgPreview(pool=pool, odds=odds_of(as_if_defended(table, action, plan.defences)), totals=chances)
