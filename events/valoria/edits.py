"""Setting the values on a sheet."""

from typing import Annotated

from msgspec import Meta

from events.messages import Command, Event, Record
from events.valoria.content import Attributes, Skills, Traditions
from events.valoria.words import Condition, Side, Suit
from events.words import Amount, Difference, Id, Name, Positive, Text


class Adjustment(Record, frozen=True, kw_only=True):
    """Differences to add to a sheet's numbers. Each stops at its bounds."""

    wounds: Difference = 0
    max_wounds: Difference = 0
    movement: Difference = 0
    attributes: Annotated[dict[Name, Difference], Meta(max_length=20)] = {}
    skills: Annotated[dict[Name, Difference], Meta(max_length=50)] = {}


class EditSheet(Command, frozen=True, kw_only=True, tag="valoria.edit_sheet"):
    """Change a sheet. A player may change `name`, `description`, `defence_skill` and `away`; the rest is the GM's."""

    character: Name
    name: Name | None = None
    description: Text | None = None
    defence_skill: Annotated[Name | None, Meta(description="The skill added to Body against attacks.")] = None
    away: Annotated[bool | None, Meta(description="Left out of new fights, turns and counterspells.")] = None
    owner: Annotated[Id | None, Meta(description="The member to hand the character, and its cards, to.")] = None
    side: Side | None = None
    wounds: Amount | None = None
    max_wounds: Positive | None = None
    movement: Amount | None = None
    attributes: Attributes = {}
    skills: Annotated[Skills, Meta(description="The skills to set. 0 removes one.")] = {}
    traditions: Traditions | None = None
    dead: bool | None = None
    adjust: Adjustment | None = None
    reason: Text | None = None

    @property
    def overwrites(self) -> tuple[str, ...]:
        places = [name for name in ("wounds", "max_wounds", "movement") if getattr(self, name) is not None]
        for group, numbers in (("attributes", self.attributes), ("skills", self.skills)):
            places += [f"{group}/{name.replace('~', '~0').replace('/', '~1')}" for name in numbers]
        return tuple(f"/sheets/{self.character}/{place}" for place in places)


class SheetEdited(Event, frozen=True, kw_only=True, tag="valoria.sheet_edited"):
    """A sheet took these values. Those that are null stayed as they were."""

    character: str
    name: str | None = None
    description: str | None = None
    defence_skill: str | None = None
    away: bool | None = None
    owner: str | None = None
    side: Side | None = None
    wounds: int | None = None
    max_wounds: int | None = None
    condition: Condition | None = None
    movement: int | None = None
    attributes: dict[str, int] | None = None
    skills: dict[str, int] | None = None
    traditions: tuple[Suit, ...] | None = None
    reason: str | None = None


EditEvent = SheetEdited
