"""A character's sheet."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from events.messages import Record
from events.valoria.content import Spell, Weapon
from events.valoria.effects import Effect
from events.valoria.items import Held
from events.valoria.words import Condition, Kind, Side, Suit

UNARMED = "unarmed"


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

    @property
    def deadliest(self) -> str:
        """The id of the weapon that an attack uses unless it names another."""
        damage = {id_: held.item.damage for id_, held in self.items.items() if isinstance(held.item, Weapon)}
        return max(damage, key=damage.__getitem__, default=UNARMED)
