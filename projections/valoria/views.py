"""A game as one member sees it. The only secret in the state is each caster's hand."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from events.messages import Command, Event
from events.valoria.content import ValoriaContent, ValoriaSettings
from events.valoria.hands import CardMoved, CardsDrawn, MoveCard, Pile
from events.valoria.social import Negotiation
from events.valoria.spells import Working
from events.valoria.words import SUIT_OF
from projections.valoria.state import Combat, Sheet, ValoriaTable, spell_of
from projections.views import View, Viewer, remembered


class ValoriaView(View, frozen=True, kw_only=True):
    """A game of Valoria, as you may see it."""

    settings: ValoriaSettings = ValoriaSettings()
    day: Annotated[int, Meta(description="0 until the GM starts the first.")]
    sheets: dict[str, Sheet]
    debts: Annotated[tuple[str, ...], Meta(description="Always empty: Valoria has none.")] = ()
    combat: Combat | None
    windows: Annotated[tuple[Working, ...], Meta(description="Spells that wait on a counterspell.")]
    negotiations: dict[str, Negotiation]


def view(table: ValoriaTable, viewer: Viewer) -> ValoriaView:
    sheets = {
        id_: _with_hand(sheet, table.hands[id_], table.content) if viewer.sees_secrets_of(sheet.owner) else sheet
        for id_, sheet in table.sheets.items()
    }
    windows = tuple(table.windows.values())
    return ValoriaView(
        day=table.day, sheets=sheets, combat=table.combat, windows=windows, negotiations=table.negotiations
    )


@remembered
def _with_hand(sheet: Sheet, hand: tuple[str, ...], content: ValoriaContent) -> Sheet:
    return replace(sheet, hand=hand, spells={card: spell_of(content, card) for card in hand if card in SUIT_OF})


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
    """A ruling quotes old draws, and the character may have changed hands since: the viewer must be both owners."""
    sheet = table.sheets.get(event.character)
    return viewer.sees_secrets_of(event.owner) and (sheet is None or viewer.sees_secrets_of(sheet.owner))
