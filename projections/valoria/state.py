"""What is true in a game of Valoria."""

from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from events.messages import Record
from events.valoria.calls import RollCalled
from events.valoria.content import Spell, ValoriaContent, ValoriaSettings
from events.valoria.fights import Combatant, Turn
from events.valoria.sheets import Sheet
from events.valoria.social import Negotiation
from events.valoria.spells import Working
from events.valoria.words import card_name
from events.words import Role
from projections.table import Table


class Combat(Record, frozen=True, kw_only=True):
    """A fight. `id` is the act that started it. `turn` is null while nobody in it can act."""

    id: int
    title: str | None
    round: int = 0
    order: tuple[Combatant, ...] = ()
    turn: Turn | None = None
    acted: Annotated[tuple[str, ...], Meta(description="Who has had this round's turn.")] = ()

    @property
    def characters(self) -> tuple[str, ...]:
        return tuple([combatant.character for combatant in self.order])


class ValoriaTable(Table, frozen=True, kw_only=True):
    settings: ValoriaSettings
    content: ValoriaContent
    day: int = 0
    sheets: dict[str, Sheet] = {}
    # Kept apart from the sheets, so that a view which forgets about them shows nothing. A deck is whatever is in
    # neither the hand nor the discards.
    hands: dict[str, tuple[str, ...]] = {}
    calls: dict[str, RollCalled] = {}
    windows: dict[int, Working] = {}
    combat: Combat | None = None
    negotiations: dict[str, Negotiation] = {}
    # Who has left the present fight, and who was lately removed. A ruling treats them unlike ids that never existed.
    withdrawn: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()

    def seats_player(self, member: str | None) -> bool:
        return member is not None and member in self.members and self.members[member].role is Role.PLAYER

    def fighting(self, character: str) -> bool:
        return self.combat is not None and character in self.combat.characters

    def turn_of(self, character: str) -> Turn | None:
        """The present turn, if it is this character's."""
        turn = self.combat.turn if self.combat else None
        return turn if turn and turn.character == character else None

    def with_sheet(self, sheet: Sheet) -> Self:
        return replace(self, sheets=self.sheets | {sheet.id: sheet})

    def window_of(self, caster: str) -> Working | None:
        return next((spell for spell in self.windows.values() if spell.character == caster), None)


def spell_of(content: ValoriaContent, card: str) -> Spell:
    """A card whose spell a game has removed still casts something, for the table to describe."""
    return content.spells.get(card) or Spell(card_name(card))
