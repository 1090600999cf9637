"""When an Action may be taken, and what must resolve first."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from events.chronicles_rpg.actions import Acting, Action
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.words import Boon, Timing
from events.messages import Event, visibility_of
from events.refusals import Refusal
from events.words import Visibility
from projections.chronicles_rpg.mechanics.verdicts import awaited, succeeding
from projections.chronicles_rpg.state import RpgTable, active, less_all
from service.rules.asking import Asker
from service.rules.chronicles_rpg.finding import Forestalled, bad_field, out_of_play, require_able, require_standing
from service.rules.chronicles_rpg.mechanics.moments import begin_early, moment_due, out_of_turn
from service.rules.chronicles_rpg.mechanics.window import asked_about, close, latest, on_top, require_short_stack
from service.rules.context import Context

A = TypeVar("A", bound=Acting)


BOON_FOR = {Timing.QUICK: Boon.QUICK, Timing.INSTANT: Boon.INSTANT, Timing.PLOT: Boon.PLOT}


IN_OWN_MOMENT = (Timing.ORDINARY, Timing.QUICK)


def require_timing(table: RpgTable, sheet: Sheet, timing: Timing, asker: Asker, *, any_turn: bool = False) -> None:
    require_able(table, sheet)
    takes_turn = timing in IN_OWN_MOMENT and not any_turn
    if sheet.locked and timing is not Timing.PLOT and not (takes_turn and begins_early(table, sheet, asker)):
        raise _locked(sheet)
    if timing is Timing.SAVED and sheet.saved is None:
        raise Refusal("no_saved_action", f"{sheet.name} has no Saved Action.")
    if timing is Timing.PLOT and Boon.PLOT not in sheet.boons:
        raise Refusal("no_free_action", f"Spend one of {sheet.name}'s Plot Dice on an Action first.")
    if timing in BOON_FOR and BOON_FOR[timing] not in sheet.boons:
        asker.require_gm(f"make an Action {timing.title()} without a feature")
    if takes_turn and out_of_turn(table, sheet.id) and not asker.vouched:
        raise Refusal("not_your_turn", f"It is not {sheet.name}'s turn.")


def begins_early(table: RpgTable, sheet: Sheet, asker: Asker) -> bool:
    """Whether a ruling has left this Action ahead of its turn. It then starts a new Moment, free of Lag and locks."""
    return asker.vouched and moment_due(table, sheet.id)


def require_place(table: RpgTable, sheet: Sheet, opponents: Iterable[str], timing: Timing, asker: Asker) -> None:
    """A character outside the turn order could act without limit, so only the Narrator may aim one at the fight."""
    order = table.combat.order if table.combat else ()
    outside = timing in IN_OWN_MOMENT and sheet.id not in order and not (asker.is_gm or asker.vouched)
    if outside and any(opponent in order for opponent in opponents):
        raise Refusal("not_in_fight", f"{sheet.name} has no turn in this fight, until the Narrator gives them one.")


def _locked(sheet: Sheet) -> Refusal:
    return Refusal("locked", f"{sheet.name} can take no more Actions until their next Moment.")


def require_free(table: RpgTable, sheet: Sheet, asker: Asker) -> None:
    """Refuse while the character's pending Action waits for others. Acting again gives up only one's own reactions."""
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
    """Wait for the target's pending Actions, which this one could make lapse. Only an interrupt need not wait."""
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


def catch_up(
    context: Context[RpgTable], character: str, timing: Timing = Timing.ORDINARY, *, any_turn: bool = False
) -> Iterator[Event]:
    """A ruling can leave a window open, or a turn not yet begun. Both are seen to before the character goes on."""
    require_standing(context, character)
    if timing in IN_OWN_MOMENT:
        stood = not out_of_play(context, context.now.sheets[character])
        for action in tuple(context.now.actions.values()):
            if action.side_of(character):
                yield from close(context, action.roll)
        if stood and out_of_play(context, context.now.sheets[character]):
            raise Forestalled
        if not any_turn and active(context.now.sheets[character]):
            yield from begin_early(context, character)
