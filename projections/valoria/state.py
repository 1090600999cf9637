"""What is true in a game of Valoria."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from events.messages import Record
from events.valoria.characters import Kind, Side
from events.valoria.content import Spell, ValoriaContent, ValoriaSettings
from events.valoria.effects import Effect
from events.valoria.fights import Combatant, Turn
from events.valoria.items import Held
from events.valoria.rolls import RollCalled
from events.valoria.social import Negotiation
from events.valoria.spells import Working
from events.valoria.words import Suit, card_name
from events.valoria.wounds import Condition
from events.words import Role
from projections.table import Table


class Sheet(Record, frozen=True, kw_only=True):
    """A character or an enemy. All of it is public but `hand` and `spells`, which only its owner and the GM get."""

    id: str
    kind: Kind
    name: str
    description: str
    owner: str | None
    side: Side
    away: bool = False
    attributes: dict[str, int]
    skills: dict[str, int]
    defence_skill: str
    movement: int
    wounds: int = 0
    max_wounds: int
    condition: Condition = Condition.UNHURT
    items: dict[str, Held] = {}
    effects: tuple[Effect, ...] = ()
    traditions: Annotated[tuple[Suit, ...], Meta(description="The primary first.")]
    hand_size: int = 0
    hand: tuple[str, ...] | UnsetType = UNSET
    spells: Annotated[dict[str, Spell], Meta(description="What each card in `hand` does.")] | UnsetType = UNSET
    discards: tuple[str, ...] = ()

    @property
    def fallen(self) -> bool:
        return self.condition in (Condition.INCAPACITATED, Condition.DEAD)

    @property
    def able(self) -> bool:
        return not (self.fallen or self.away)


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

    def seats_player(self, member: str | None) -> bool:
        return member is not None and member in self.members and self.members[member].role is Role.PLAYER

    def fighting(self, character: str) -> bool:
        return self.combat is not None and character in self.combat.characters

    def turn_of(self, character: str) -> Turn | None:
        """The present turn, if it is this character's."""
        turn = self.combat.turn if self.combat else None
        return turn if turn and turn.character == character else None

    def window_of(self, caster: str) -> Working | None:
        return next((spell for spell in self.windows.values() if spell.character == caster), None)


def spell_of(content: ValoriaContent, card: str) -> Spell:
    """A card whose spell a game has removed still casts something, for the table to describe."""
    return content.spells.get(card) or Spell(card_name(card))
