"""What is kept from anyone but the Narrator in an act."""

from msgspec.structs import replace

from events.chronicles_rpg.actions import DiceHeld
from events.chronicles_rpg.edits import EditSheet
from events.chronicles_rpg.glimpses import Glimpsed
from events.chronicles_rpg.lore import LoreRecalled, LoreWritten, RecallLore, WriteLore
from events.chronicles_rpg.plot_dice import PlotDiceRolled
from events.messages import Command, Event
from projections.chronicles_rpg.state import RpgTable
from projections.chronicles_rpg.views import common_lore, knows_mind_of, masked
from projections.views import Viewer


def redact_command(table: RpgTable, command: Command, viewer: Viewer) -> Command | None:
    match command:
        case WriteLore():
            return None
        case RecallLore():
            return replace(command, lore=None)
        case EditSheet() if command.plot is not None:
            return replace(command, plot=None)
    return command


def redact_event(table: RpgTable, event: Event, viewer: Viewer) -> Event | None:
    match event:
        case DiceHeld():
            return None
        case PlotDiceRolled():
            return replace(event, numbers=masked(event.numbers))
        case Glimpsed() if event.plot:
            return replace(event, plot={id_: masked(numbers) for id_, numbers in event.plot.items()})
        case LoreWritten():
            return replace(event, entries=common) if (common := common_lore(event.entries)) else None
        case LoreRecalled():
            belief = event.belief if knows_mind_of(table, event.character, viewer) else None
            return LoreRecalled(event.character, belief, None, None)
    return event
