"""A game as one member sees it. The only secret in the state is each caster's hand."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from events.valoria.content import ValoriaContent, ValoriaSettings
from events.valoria.sheets import Sheet
from events.valoria.social import Negotiation
from events.valoria.spells import Working
from events.valoria.words import SUIT_OF
from projections.valoria.state import Combat, ValoriaTable, spell_of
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
