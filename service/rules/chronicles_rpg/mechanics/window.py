"""Every Action waits for those who could react to it, and for anything that interrupts it. Then it resolves."""

from collections.abc import Iterator

from events.chronicles_rpg.actions import Action, ActionLapsed, WindowOpened
from events.chronicles_rpg.attacks import StrikeRolled
from events.chronicles_rpg.deeds import TwistResolved
from events.chronicles_rpg.harm import HarmResolved
from events.chronicles_rpg.words import Result
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicles_rpg.mechanics.reactions import could_react
from projections.chronicles_rpg.mechanics.verdicts import awaited, harm_due, succeeding
from projections.chronicles_rpg.state import RpgTable, active
from service.rules.asking import Asker
from service.rules.chronicles_rpg.mechanics.defences import defend_at_once
from service.rules.chronicles_rpg.mechanics.late_dice import late_dice
from service.rules.chronicles_rpg.mechanics.resolution import settle
from service.rules.chronicles_rpg.mechanics.wounds import inflict
from service.rules.context import Context

MOST_PENDING = 50


def pending(table: RpgTable, roll: int | None) -> Action:
    if roll not in table.actions:
        raise Moot("not_pending", f"Act {roll} has nothing pending." if roll else "Nothing is pending.")
    return table.actions[roll]


def on_top(table: RpgTable, roll: int | None, asker: Asker) -> Action:
    action = pending(table, roll)
    if table.interrupted(action.roll):
        asker.wait_for_prompt(f"Something has interrupted act {roll}, and resolves first.")
    return action


def open_to_change(table: RpgTable, roll: int | None, asker: Asker) -> Action:
    action = on_top(table, roll, asker)
    if held_up := [side.character for side in awaited(action)] or ([action.offer.character] if action.offer else []):
        asker.wait_for_prompt(f"Act {roll} is waiting for {table.sheets[held_up[0]].name}'s dice.")
    return action


def require_short_stack(table: RpgTable) -> None:
    """Limit pending Actions, which every act walks through. Call it for whatever a busy character can still begin."""
    if len(table.actions) >= MOST_PENDING:
        raise Refusal("too_much_pending", f"{len(table.actions)} Actions are pending. Resolve some first.")


def latest(table: RpgTable, involving: str | None = None) -> int | None:
    """The last Action begun that is not interrupted. Numbers cannot tell, since an inserted Action's is higher."""
    rolls = (roll for roll, action in reversed(table.actions.items()) if involving is None or action.side_of(involving))
    return next((roll for roll in rolls if not table.interrupted(roll)), None)


def proceed(context: Context[RpgTable]) -> Iterator[Event]:
    """Take every pending Action as far as it goes without someone's decision."""
    while action := next((one for one in reversed(context.now.actions.values()) if _can_move(context.now, one)), None):
        if _lapses(context.now, action):
            yield _lapsed(context.now, action)
            continue
        yield from _strike_die(context, action, succeeding(action))
        table, action = context.now, context.now.actions[action.roll]
        unasked = action.waiting is None
        waiting = [sheet.id for sheet in table.sheets.values() if could_react(table, action, sheet)] if unasked else []
        yield from [WindowOpened(action.roll, tuple(waiting))] if waiting else _resolve(context, action, None, None)


def _can_move(table: RpgTable, action: Action) -> bool:
    return _lapses(table, action) or not (
        action.waiting or action.offer or awaited(action) or table.interrupted(action.roll)
    )


def _lapses(table: RpgTable, action: Action) -> bool:
    for side in action.sides:
        sheet = table.sheets.get(side.character)
        if (
            sheet is None
            or not active(sheet)
            or sheet.is_pc != side.player
            or (side.faces is None and not sheet.groups)
        ):
            return True
    return False


def _lapsed(table: RpgTable, action: Action) -> ActionLapsed:
    if table.rules_version < 2:
        return ActionLapsed(action.roll)
    return ActionLapsed(action.roll, action.sides[0].character, action.kind)


def close(
    context: Context[RpgTable], roll: int, verdict: Result | None = None, harm: int | None = None
) -> Iterator[Event]:
    """Resolve an Action now, asking nobody."""
    while above := [one.roll for one in context.now.actions.values() if one.interrupts == roll]:
        yield from close(context, above[-1])
    if roll not in context.now.actions:
        return
    if _lapses(context.now, context.now.actions[roll]):
        yield _lapsed(context.now, context.now.actions[roll])
        return
    if verdict is None:
        yield from defend_at_once(context, roll, {}, everyone=True)
    action = context.now.actions[roll]
    yield from _strike_die(context, action, verdict is Result.SUCCESS if verdict else succeeding(action))
    yield from _resolve(context, context.now.actions[roll], verdict, harm)


def _strike_die(context: Context[RpgTable], action: Action, struck: bool) -> Iterator[Event]:
    if struck and action.blow and action.blow.strike and action.blow.strike_die is None:
        (face,) = yield from late_dice(context, action.roll).roll("strike", 1)
        yield StrikeRolled(action.roll, face)


def _resolve(context: Context[RpgTable], action: Action, verdict: Result | None, harm: int | None) -> Iterator[Event]:
    harm = harm_due(context.now, action) if harm is None else harm
    if action.kind == "twist":
        yield TwistResolved(action.roll, action.text or "", overridden=verdict is Result.FAILURE)
        if verdict is not Result.FAILURE and action.forces and action.interrupts:
            yield from close(context, action.interrupts, action.forces)
    elif action.kind == "harm":
        dice = late_dice(context, action.roll)
        yield HarmResolved(
            action.roll, action.sides[0].character, 0 if verdict is Result.FAILURE else harm, action.text
        )
        if verdict is not Result.FAILURE:
            yield from inflict(dice, action, harm)
    else:
        yield from settle(context, action.roll, verdict, harm)


def asked_about(action: Action) -> tuple[str, ...]:
    return (action.offer.character,) if action.offer else action.waiting or ()
