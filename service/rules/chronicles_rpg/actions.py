"""An Action can be saved for later. One that is pending goes on when everyone passes, or the Narrator says so."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicles_rpg.actions import ActionSaved, CloseWindow, Pass, Passed, SaveAction
from events.chronicles_rpg.sheets import SavedAction
from events.chronicles_rpg.words import Timing
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicles_rpg.state import RpgTable
from service.rules.asking import Asker
from service.rules.chronicles_rpg.finding import bad_field, controlled
from service.rules.chronicles_rpg.mechanics.acting import action_taken
from service.rules.chronicles_rpg.mechanics.timing import catch_up, require_free, require_timing
from service.rules.chronicles_rpg.mechanics.window import asked_about, close, latest, pending
from service.rules.context import Context
from service.rules.ruleset import Rule


def admit_save_action(table: RpgTable, command: SaveAction, asker: Asker) -> SaveAction:
    sheet = controlled(table, command.character, asker)
    require_timing(table, sheet, Timing.ORDINARY, asker)
    require_free(table, sheet, asker)
    if sheet.saved:
        raise Refusal("already_saved", f"{sheet.name} is already holding a Saved Action.")
    return SaveAction(sheet.id)


def save_action(table: RpgTable, command: SaveAction, context: Context[RpgTable]) -> Iterator[Event]:
    yield from catch_up(context, command.character)
    sheet = context.now.sheet(command.character)
    harm = {id_: group.harm for id_, group in sheet.groups.items() if group.harm}
    yield action_taken(sheet, Timing.ORDINARY)
    # Friction belongs to the Action that it was put on, so it waits with it.
    yield ActionSaved(sheet.id, SavedAction(sheet.lag + sheet.friction, harm))


def admit_pass(table: RpgTable, command: Pass, asker: Asker) -> Pass:
    command = replace(command, character=controlled(table, command.character, asker).id)
    _require_asked(table, command)
    return command


def _require_asked(table: RpgTable, command: Pass) -> None:
    if command.character not in asked_about(pending(table, command.roll)):
        raise Moot("not_asked", f"Act {command.roll} is not waiting for that character to react.")


def let_pass(table: RpgTable, command: Pass, context: Context[RpgTable]) -> Iterator[Event]:
    _require_asked(table, command)
    yield Passed(command.roll, command.character)


def admit_close_window(table: RpgTable, command: CloseWindow, asker: Asker) -> CloseWindow:
    action = pending(table, command.roll or latest(table))
    if command.harm is not None and (action.blow is None or action.blow.strike):
        raise bad_field("harm", f"Act {action.roll} deals no Harm.")
    return replace(command, roll=action.roll)


def close_window(table: RpgTable, command: CloseWindow, context: Context[RpgTable]) -> Iterator[Event]:
    yield from close(context, pending(table, command.roll).roll, command.outcome, command.harm)


RULES = (
    Rule(SaveAction, admit_save_action, save_action),
    Rule(Pass, admit_pass, let_pass),
    Rule(CloseWindow, admit_close_window, close_window, gm_only=True),
)
