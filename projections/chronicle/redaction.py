"""Commands and events as anyone but the GM sees them.

Each says whether it is concealed. Asking the state would go wrong once a ruling quotes an act whose enemy is gone.
"""

from msgspec.structs import replace

from events.chronicle.edits import EditSheet, EnemyEdited
from events.chronicle.enemies import AddEnemy, EnemyAdded, EnemyHealed, EnemyHurt
from events.messages import Command, Event
from projections.chronicle.state import ChronicleTable
from projections.views import Viewer


def redact_command(table: ChronicleTable, command: Command, viewer: Viewer) -> Command:
    match command:
        case AddEnemy(revealed=True):
            return replace(command, bestiary=None, weakness=None)
        case AddEnemy():
            return AddEnemy(
                id=command.id,
                count=command.count,
                names=command.names,
                numbered=command.numbered,
                name=command.name,
                friendly=command.friendly,
                replace=command.replace,
            )
        case EditSheet(concealed=True):
            return EditSheet(character=command.character, name=command.name, friendly=command.friendly, concealed=True)
    return command


def redact_event(table: ChronicleTable, event: Event, viewer: Viewer) -> Event:
    match event:
        case EnemyAdded(profile=profile):
            shown = replace(profile, weakness=None, text=None) if profile and event.revealed else None
            return replace(event, profile=shown)
        case EnemyEdited(concealed=True):
            return EnemyEdited(character=event.character, name=event.name, friendly=event.friendly, concealed=True)
        case EnemyHurt(concealed=True) | EnemyHealed(concealed=True):
            return replace(event, amount=None)
    return event
