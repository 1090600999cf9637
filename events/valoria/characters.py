"""Making and removing sheets."""

from typing import Annotated

from msgspec import Meta

from events.characters import NewCharacter, NewEnemies
from events.messages import Command, Event
from events.valoria.content import Attributes, ItemsGiven, Skills, Traditions
from events.valoria.words import Kind, Side, Suit
from events.words import Amount, Id, Name, Text


class CreateCharacter(NewCharacter, frozen=True, kw_only=True, tag="valoria.create_character"):
    """Make a character. A player keeps to the game's budget; the GM has none. Cards come with the next day."""

    name: Name
    owner: Annotated[Id | None, Meta(description="The member who plays it. By default, the player who asks.")] = None
    attributes: Attributes
    skills: Skills = {}
    traditions: Traditions = ()
    side: Annotated[Side | None, Meta(description="GM. By default `party` for a player's, else `others`.")] = None
    movement: Annotated[Amount, Meta(description="GM. Spaces in a turn.")] = 5
    items: Annotated[ItemsGiven, Meta(description="GM. What the character starts with.")] = ()
    description: Text = ""


class AddEnemy(NewEnemies, frozen=True, kw_only=True, tag="valoria.add_enemy"):
    """GM: bring in enemies, from the bestiary or written out. A caster arrives with today's hand."""

    bestiary: Annotated[Name | None, Meta(description="An entry that supplies whatever is left out here.")] = None
    name: Name | None = None
    attributes: Attributes | None = None
    skills: Skills | None = None
    traditions: Traditions | None = None
    items: ItemsGiven | None = None
    movement: Amount | None = None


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


class CharacterRemoved(Event, frozen=True, tag="valoria.character_removed"):
    """A sheet left the game, with its cards and the rolls asked of it."""

    character: str
    name: str
    reason: str | None


CharacterEvent = CharacterCreated | CharacterRemoved
