"""Characters and things coming and going."""

from typing import Annotated

from msgspec import Meta

from events.characters import NewCharacter, NewEnemies
from events.chronicles_rpg.content import Ability, Feature, GroupPlan, Tag
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.words import DiceCount, Kind, Sentence, Small, TagWord
from events.messages import Command, Event
from events.words import Id, Name


class CreateCharacter(NewCharacter, frozen=True, tag="chronicles_rpg.create_character"):
    """Add a Player Character to a Legend. A Legend's further characters are the Narrator's to allow."""

    name: Name
    owner: Annotated[Id | None, Meta(description="The member whose Legend it joins; by default whoever asks.")] = None
    awakened: Annotated[TagWord | None, Meta(description="One Awakened Tag to start with.")] = None
    deed_option: Annotated[Name | None, Meta(description="One Deed Option from the library to start with.")] = None
    free: Annotated[bool, Meta(description="GM: waive the Chapter that a further character costs.")] = False


class AddEnemy(NewEnemies, frozen=True, tag="chronicles_rpg.add_enemy"):
    """GM: bring in an Adversary, a Goon, an object or a place. Fields given beside `bestiary` replace its own."""

    bestiary: Name | None = None
    name: Name | None = None
    kind: Kind | None = None
    potency: Small | None = None
    groups: Annotated[dict[Id, GroupPlan], Meta(max_length=20)] | None = None
    tags: Annotated[tuple[Tag, ...], Meta(max_length=20)] | None = None
    abilities: Annotated[dict[Id, Ability], Meta(max_length=20)] | None = None
    plot_dice: DiceCount | None = None
    plot_features: Annotated[dict[Id, Feature], Meta(max_length=20)] | None = None
    squad: Id | None = None


class RemoveCharacter(Command, frozen=True, tag="chronicles_rpg.remove_character"):
    """GM: take a sheet out of the game."""

    character: Name
    reason: Sentence | None = None


class CharacterCreated(Event, frozen=True, tag="chronicles_rpg.character_created"):
    """A Player Character joined a Legend."""

    character: str
    sheet: Sheet


class EnemyAdded(Event, frozen=True, tag="chronicles_rpg.enemy_added"):
    """The Narrator brought someone or something in."""

    character: str
    sheet: Sheet


class CharacterRemoved(Event, frozen=True, tag="chronicles_rpg.character_removed"):
    """A sheet left the game."""

    character: str
    name: str
    reason: str | None


CharacterEvent = CharacterCreated | EnemyAdded | CharacterRemoved
