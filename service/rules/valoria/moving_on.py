"""What happens between commands: spells that nobody will counter take effect, and the turn passes."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from events.common import EndSession, Revealed
from events.messages import Command, Event
from events.refusals import Moot, Refusal
from events.valoria.attacks import Attack
from events.valoria.counterspells import CloseWindow, PassCounter
from events.valoria.effects import Assist, Defend
from events.valoria.fights import EndFight, EndRound, MoveSpaces
from events.valoria.hands import SearchDiscards, StartDay
from events.valoria.items import UseItem
from events.valoria.rolls import Roll
from events.valoria.social import Persuade
from events.valoria.spells import Cast, ImbueWeapon
from projections.valoria.state import ValoriaTable
from service.rules.context import Context
from service.rules.ruleset import Occasion
from service.rules.valoria import finding, rolls
from service.rules.valoria.mechanics import turns, workings

C = TypeVar("C", bound=Command)
Decide = Callable[[ValoriaTable, C, Context[ValoriaTable]], Iterable[Event]]

Acting = Roll | Persuade | Attack | Defend | Assist | MoveSpaces | UseItem | Cast | ImbueWeapon | SearchDiscards
Closing = EndRound | EndFight | StartDay | EndSession


def moving_on(table: ValoriaTable, command: Command) -> Command | None:
    if not table.windows:
        return None
    if isinstance(command, Closing):
        return CloseWindow(next(iter(table.windows)))
    if not isinstance(command, Acting):
        return None
    try:
        actor = finding.character(table, command.character).id
    except Refusal:
        return None
    return next((PassCounter(actor, spell.roll) for spell in table.windows.values() if actor in spell.waiting), None)


def with_aftermath(decide: Decide[C]) -> Decide[C]:
    """Almost any act can fell, heal or remove the character whom a spell or the fight is waiting on."""

    def decide_and_go_on(table: ValoriaTable, command: C, context: Context[ValoriaTable]) -> Iterator[Event]:
        yield from _deed(decide, table, command, context)
        yield from workings.close_finished_windows(context)
        yield from turns.advance(context)

    return decide_and_go_on


def _deed(decide: Decide[C], table: ValoriaTable, command: C, context: Context[ValoriaTable]) -> Iterator[Event]:
    moved_on = len(context.events)
    try:
        # In version 1, a character still acts if the Joker's spell that they just let through has felled them.
        if isinstance(command, Acting) and (table.rules_version >= 2 or not context.committed):
            turns.require_present(table, command.character, getattr(command, "target", None))
        yield from decide(table, command, context)
    except Moot:
        # If the act let a spell land that made its own command moot, keep the act for the sake of the spell's events.
        if not (moved_on and isinstance(command, Acting)) or len(context.events) > moved_on:
            raise


def react(table: ValoriaTable, occasion: Occasion, context: Context[ValoriaTable]) -> Iterable[Event]:
    return rolls.reveal(table, occasion) if isinstance(occasion, Revealed) else ()
