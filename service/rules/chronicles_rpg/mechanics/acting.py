"""What every Action goes through: its timing, its penalties and its Roll."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from events.chronicles_rpg.actions import Acting, Action, ActionDeclared, ActionKind, ActionTaken, Side
from events.chronicles_rpg.attacks import Attack
from events.chronicles_rpg.calls import CallClosed, RollCalled
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.words import Boon, Tier, Timing
from events.messages import Event, visibility_of
from events.refusals import Refusal
from events.words import Visibility
from projections.chronicles_rpg.mechanics.groups import Penalties, penalties_on, whole
from projections.chronicles_rpg.mechanics.verdicts import awaited, rerolls_of, succeeding
from projections.chronicles_rpg.odds import odds_of, totals
from projections.chronicles_rpg.state import RpgTable, active, less_all
from projections.names import by_id, find_id
from service.rules.asking import Asker
from service.rules.chronicles_rpg.finding import bad_field, find_group, require_able, require_standing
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
from service.rules.chronicles_rpg.mechanics.defences import as_if_defended, defend_at_once, potency_rerolls
from service.rules.chronicles_rpg.mechanics.moments import begin_early, moment_due, out_of_turn
from service.rules.chronicles_rpg.mechanics.window import asked_about, close, latest, on_top, require_short_stack
from service.rules.context import Context
from service.rules.previews import Pool

A = TypeVar("A", bound=Acting)

_BOON_FOR = {Timing.QUICK: Boon.QUICK, Timing.INSTANT: Boon.INSTANT, Timing.PLOT: Boon.PLOT}
# The number of an Action that is only being foreseen.
UNPLAYED = 0
IN_OWN_MOMENT = (Timing.ORDINARY, Timing.QUICK)


class Plan(NamedTuple):
    """An Action ready to be rolled. Goons have no `attempt`."""

    action: Action
    attempt: Attempt | None
    defences: Mapping[str, str | None] = {}
    # The call that it answers without having named it.
    call: RollCalled | None = None


def require_timing(table: RpgTable, sheet: Sheet, timing: Timing, asker: Asker, *, any_turn: bool = False) -> None:
    require_able(table, sheet)
    takes_turn = timing in IN_OWN_MOMENT and not any_turn
    if sheet.locked and timing is not Timing.PLOT and not (takes_turn and begins_early(table, sheet, asker)):
        raise _locked(sheet)
    if timing is Timing.SAVED and sheet.saved is None:
        raise Refusal("no_saved_action", f"{sheet.name} has no Saved Action.")
    if timing is Timing.PLOT and Boon.PLOT not in sheet.boons:
        raise Refusal("no_free_action", f"Spend one of {sheet.name}'s Plot Dice on an Action first.")
    if timing in _BOON_FOR and _BOON_FOR[timing] not in sheet.boons:
        asker.require_gm(f"make an Action {timing.title()} without a feature")
    if takes_turn and out_of_turn(table, sheet.id) and not asker.vouched:
        raise Refusal("not_your_turn", f"It is not {sheet.name}'s turn.")


def begins_early(table: RpgTable, sheet: Sheet, asker: Asker) -> bool:
    """After a ruling an Action may bring its Moment with it, so the last Moment's Lag and lock are no objection."""
    return asker.vouched and moment_due(table, sheet.id)


def require_place(table: RpgTable, sheet: Sheet, opponents: Iterable[str], timing: Timing, asker: Asker) -> None:
    """Someone outside the turn order waits for no turn, so only the Narrator can set them on those who do."""
    order = table.combat.order if table.combat else ()
    outside = timing in IN_OWN_MOMENT and sheet.id not in order and not (asker.is_gm or asker.vouched)
    if outside and any(opponent in order for opponent in opponents):
        raise Refusal("not_in_fight", f"{sheet.name} has no turn in this fight, until the Narrator gives them one.")


def _locked(sheet: Sheet) -> Refusal:
    return Refusal("locked", f"{sheet.name} can take no more Actions until their next Moment.")


def require_free(table: RpgTable, sheet: Sheet, asker: Asker) -> None:
    """Acting again passes on your own reactions. It never passes on anyone else's."""
    for action in table.actions.values():
        if action.side_of(sheet.id):
            others = less_all((*(action.waiting or ()), *asked_about(action)), sheet.id)
            if others or awaited(action) or table.interrupted(action.roll):
                _wait_for(action, sheet, asker)
            elif (
                action.sides[0].character == sheet.id
                and action.kind != "chance"
                and not succeeding(action)
                and not (asker.amending or begins_early(table, sheet, asker))
            ):
                raise _locked(sheet)


def _wait_for(action: Action, sheet: Sheet, asker: Asker) -> None:
    # After a ruling the window closes by itself, and the plan tells what came of it.
    if not asker.vouched:
        asker.wait_for_prompt(f"{sheet.name} is caught up in act {action.roll}, which has yet to resolve.")


def unfinished_with(table: RpgTable, target: Sheet) -> list[Action]:
    """Pending Actions whose blow or lock someone would escape, if an attack took `target` out of play."""
    if table.rules_version < 2 or (target.is_pc and not target.crisis):
        return []
    opposed = (action for action in table.actions.values() if len(action.sides) > 1 and action.side_of(target.id))
    return [action for action in opposed if action.sides[0].character == target.id or not succeeding(action)]


def require_settled(table: RpgTable, target: Sheet, timing: Timing, asker: Asker) -> None:
    """Only an Action that interrupts can make another lapse."""
    if timing in IN_OWN_MOMENT:
        for action in unfinished_with(table, target):
            _wait_for(action, target, asker)


def admit_timing(table: RpgTable, sheet: Sheet, command: A, asker: Asker, *, any_turn: bool = False) -> A:
    if command.accept:
        asker.require_gm("close a reaction window")
    require_timing(table, sheet, command.timing, asker, any_turn=any_turn)
    if command.timing not in IN_OWN_MOMENT:
        require_short_stack(table)
        interrupts = on_top(table, command.interrupts, asker).roll if command.interrupts else latest(table)
        return replace(command, interrupts=interrupts)
    if command.interrupts:
        raise bad_field("interrupts", "Only an Instant, Saved or Plot Action interrupts another.")
    if visibility_of(command) is Visibility.PUBLIC or table.rules_version >= 2:
        require_free(table, sheet, asker)
    return command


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


def wielded(sheet: Sheet, asked: str) -> str:
    id_ = find_group(sheet, asked)
    item = sheet.groups[id_]
    if not item.wielded:
        raise Refusal("not_wielded", f"{sheet.name} is not wielding {item.name}.")
    if item.dice and whole(item) == 0:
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
    boons = [_BOON_FOR[command.timing]] if command.timing in _BOON_FOR else []
    item = _item_used(sheet, command) if group_of(command) in sheet.groups else None
    attack = isinstance(command, Attack)
    return action_taken(sheet, command.timing, *boons, Boon.SUPERIOR, roll=roll, item=item, attack=attack)


def catch_up(
    context: Context[RpgTable], character: str, timing: Timing = Timing.ORDINARY, *, any_turn: bool = False
) -> Iterator[Event]:
    """A ruling can leave a window open, or a turn not yet begun. Both are seen to before the character goes on."""
    require_standing(context, character)
    if timing in IN_OWN_MOMENT:
        for action in tuple(context.now.actions.values()):
            if action.side_of(character):
                yield from close(context, action.roll)
        if not any_turn and active(context.now.sheets[character]):
            yield from begin_early(context, character)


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
        yield from defend_at_once(context, roll, plan.defences, everyone=False)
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
