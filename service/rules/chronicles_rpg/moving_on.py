"""The defaults that are taken when play moves on past an open prompt."""

from events.chronicles_rpg.actions import CloseWindow, Pass, SaveAction
from events.chronicles_rpg.attacks import Attack, Parry
from events.chronicles_rpg.calls import DeclineCall
from events.chronicles_rpg.empowering import DefineOpportunity
from events.chronicles_rpg.fights import EndFight, EndRound, StartFight
from events.chronicles_rpg.rolls import Roll, ShortRoll
from events.chronicles_rpg.stages import EndStage
from events.chronicles_rpg.words import Stage
from events.chronicles_rpg.work import RushWork, StartWork, WorkOn
from events.common import EndSession
from events.messages import Command
from events.refusals import Refusal
from projections.chronicles_rpg.state import RpgTable
from service.rules.chronicles_rpg.mechanics.timing import IN_OWN_MOMENT
from service.rules.chronicles_rpg.mechanics.window import asked_about


def moving_on(table: RpgTable, command: Command) -> Command | None:
    match command:
        case EndSession() | EndStage() | EndRound() | EndFight() | StartFight():
            if table.actions:
                return CloseWindow(next(reversed(table.actions)))
            if isinstance(command, EndSession) or (isinstance(command, EndStage) and command.stage is not Stage.MOMENT):
                defaults = [*map(DeclineCall, table.calls), *map(DefineOpportunity, table.opportunities)]
                return next(iter(defaults), None)
        case Roll() | ShortRoll() | Attack() | StartWork() if command.timing in IN_OWN_MOMENT:
            return _own_pass(table, command.character)
        case SaveAction() | Parry() | WorkOn() | RushWork():
            return _own_pass(table, command.character)
    return None


def _own_pass(table: RpgTable, asked: str) -> Pass | None:
    if not table.actions:
        return None
    try:
        character = table.named(asked).id
    except Refusal:
        return None
    rolls = (roll for roll, action in table.actions.items() if character in asked_about(action))
    return next((Pass(roll, character) for roll in rolls), None)
