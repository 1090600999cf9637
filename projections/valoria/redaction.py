"""Which cards an act shows to whom."""

from msgspec.structs import replace

from events.messages import Command, Event
from events.valoria.hands import CardMoved, CardsDrawn, MoveCard, Pile
from projections.valoria.state import ValoriaTable
from projections.views import Viewer


def redact_command(table: ValoriaTable, command: Command, viewer: Viewer) -> Command:
    # Every other command that names a card plays it face up.
    return replace(command, card=None) if isinstance(command, MoveCard) else command


def redact_event(table: ValoriaTable, event: Event, viewer: Viewer) -> Event:
    if isinstance(event, CardsDrawn) and not _sees(table, event, viewer):
        return replace(event, cards=None)
    if isinstance(event, CardMoved) and Pile.DISCARDS not in (event.source, event.to):
        return event if _sees(table, event, viewer) else replace(event, card=None)
    return event


def _sees(table: ValoriaTable, event: CardsDrawn | CardMoved, viewer: Viewer) -> bool:
    """The viewer must own the character both then and now, since a ruling can quote draws from before a handover."""
    sheet = table.sheets.get(event.character)
    return viewer.sees_secrets_of(event.owner) and (sheet is None or viewer.sees_secrets_of(sheet.owner))
