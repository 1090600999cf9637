"""What characters carry and wield."""

from typing import Annotated

from msgspec import Meta

from events.chronicles_rpg.content import GroupPlan
from events.chronicles_rpg.sheets import Group
from events.chronicles_rpg.words import Sentence
from events.messages import Command, Event
from events.words import Id, Name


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


ItemEvent = ItemGained | ItemLost | ItemWielded
