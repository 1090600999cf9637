"""Making, changing and removing sheets."""

from typing import Annotated, Literal

from msgspec import Meta

from events.messages import Command, Event, Record
from events.valoria.content import Attributes, ItemsGiven, Skills, Traditions
from events.valoria.words import Suit
from events.valoria.wounds import Condition
from events.words import Amount, Difference, Id, Name, Positive, Text, Word

Kind = Literal["character", "enemy"]


class Side(Word):
    """Casters are offered a counterspell against any side but their own."""

    PARTY = "party"
    FOES = "foes"
    OTHERS = "others"


class CreateCharacter(Command, frozen=True, kw_only=True, tag="valoria.create_character"):
    """Make a character. A player keeps to the game's budget; the GM has none. Cards come with the next day."""

    id: Id
    name: Name
    owner: Annotated[Id | None, Meta(description="The member who plays it. By default, the player who asks.")] = None
    attributes: Attributes
    skills: Skills = {}
    traditions: Traditions = ()
    side: Annotated[Side | None, Meta(description="GM. By default `party` for a player's, else `others`.")] = None
    movement: Annotated[Amount, Meta(description="GM. Spaces in a turn.")] = 5
    items: Annotated[ItemsGiven, Meta(description="GM. What the character starts with.")] = ()
    description: Text = ""


class AddEnemy(Command, frozen=True, kw_only=True, tag="valoria.add_enemy"):
    """GM: bring in an enemy, from the bestiary or written out. A caster arrives with today's hand."""

    id: Id
    bestiary: Annotated[Name | None, Meta(description="An entry that supplies whatever is left out here.")] = None
    name: Name | None = None
    attributes: Attributes | None = None
    skills: Skills | None = None
    traditions: Traditions | None = None
    items: ItemsGiven | None = None
    movement: Amount | None = None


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


class RemoveCharacter(Command, frozen=True, kw_only=True, tag="valoria.remove_character"):
    """GM: take a character or an enemy out of the game."""

    character: Name
    reason: Text | None = None


class CharacterCreated(Event, frozen=True, kw_only=True, tag="valoria.character_created"):
    """A character or an enemy entered the game."""

    character: str
    kind: Kind
    name: str
    description: str
    owner: str | None
    side: Side
    attributes: dict[str, int]
    skills: dict[str, int]
    traditions: tuple[Suit, ...]
    max_wounds: int
    movement: int
    defence_skill: str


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


class CharacterRemoved(Event, frozen=True, tag="valoria.character_removed"):
    """A sheet left the game, with its cards and the rolls asked of it."""

    character: str
    name: str
    reason: str | None


CharacterEvent = CharacterCreated | SheetEdited | CharacterRemoved
