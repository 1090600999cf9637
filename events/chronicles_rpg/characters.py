"""Characters and things coming and going, and their items."""

from typing import Annotated

from msgspec import Meta

from events.chronicles_rpg.content import Ability, Feature, GroupPlan, Tag
from events.chronicles_rpg.sheets import Group, Sheet
from events.chronicles_rpg.words import DiceCount, Kind, Sentence, Small, TagWord
from events.messages import Command, Event
from events.words import Id, Name


class CreateCharacter(Command, frozen=True, tag="chronicles_rpg.create_character"):
    """Add a Player Character to a Legend. A Legend's further characters are the Narrator's to allow."""

    id: Id
    name: Name
    owner: Annotated[Id | None, Meta(description="The member whose Legend it joins; by default whoever asks.")] = None
    awakened: Annotated[TagWord | None, Meta(description="One Awakened Tag to start with.")] = None
    deed_option: Annotated[Name | None, Meta(description="One Deed Option from the library to start with.")] = None
    free: Annotated[bool, Meta(description="GM: waive the Chapter that a further character costs.")] = False


class AddEnemy(Command, frozen=True, tag="chronicles_rpg.add_enemy"):
    """GM: bring in an Adversary, a Goon, an object or a place. Fields given beside `bestiary` replace its own."""

    id: Id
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


class GiveItem(Command, frozen=True, tag="chronicles_rpg.give_item"):
    """GM: give someone an item, wielded at once."""

    character: Name
    item: Annotated[Name | GroupPlan, Meta(description="An item of the library, or one written out.")]
    id: Annotated[
        Id | None,
        Meta(description="Its id among the character's groups; by default the library's, or one from this act."),
    ] = None
    reason: Sentence | None = None


class RemoveItem(Command, frozen=True, tag="chronicles_rpg.remove_item"):
    """Give up an item, an Impact or a Technique."""

    character: Name
    item: Name
    reason: Sentence | None = None


class UseItem(Command, frozen=True, tag="chronicles_rpg.use_item"):
    """Wield an item or an Impact, or put it away."""

    character: Name
    item: Name
    wielded: bool = True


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


class ItemGained(Event, frozen=True, tag="chronicles_rpg.item_gained"):
    """Someone gained an item."""

    character: str
    item: str
    group: Group
    reason: str | None


class ItemLost(Event, frozen=True, tag="chronicles_rpg.item_lost"):
    """Someone lost an item, an Impact or a Technique."""

    character: str
    item: str
    name: str
    reason: str | None


class ItemWielded(Event, frozen=True, tag="chronicles_rpg.item_wielded"):
    """Someone took up an item, or put it away."""

    character: str
    item: str
    wielded: bool


CharacterEvent = CharacterCreated | EnemyAdded | CharacterRemoved | ItemGained | ItemLost | ItemWielded
