"""Items on a hero's sheet."""

from typing import Annotated

from msgspec import Meta

from events.chronicle.content import Item
from events.chronicle.words import Line, Useful, Who
from events.messages import Command, Event
from events.words import Name, Positive


class GiveItem(Command, frozen=True, tag="chronicle.give_item"):
    """GM: give a hero an item, from the game's content or inline. It is in use at once."""

    character: Who
    item: Name | Item
    count: Positive = 1
    reason: Line | None = None


class RemoveItem(Command, frozen=True, tag="chronicle.remove_item"):
    """Lose an item, or hand it to another hero."""

    character: Who
    item: Name
    count: Annotated[Positive | None, Meta(description="All of them by default.")] = None
    to: Annotated[Who | None, Meta(description="The hero who gets it.")] = None
    reason: Line | None = None


class EquipItem(Command, frozen=True, tag="chronicle.equip_item"):
    """Draw, put on or put away an item. In a fight this is the quick act."""

    character: Who
    item: Name
    equipped: bool = True


class UseItem(Command, frozen=True, tag="chronicle.use_item"):
    """Use up a consumable, on yourself or on `target`. In a fight this is the quick act."""

    character: Who
    item: Name
    target: Who | None = None
    useful: Useful = None


class ItemGained(Event, frozen=True, tag="chronicle.item_gained"):
    """A hero got `count` of an item."""

    character: str
    item: str
    rules: Item
    count: int
    equipped: bool = True
    reason: str | None = None


class ItemLost(Event, frozen=True, tag="chronicle.item_lost"):
    """A hero parted with `count` of an item."""

    character: str
    item: str
    name: str
    count: int
    reason: str | None = None


class ItemEquipped(Event, frozen=True, tag="chronicle.item_equipped"):
    """An item came into use or was put away."""

    character: str
    item: str
    name: str
    equipped: bool


class ItemUsed(Event, frozen=True, tag="chronicle.item_used"):
    """One of a consumable was used up."""

    character: str
    item: str
    name: str
    target: str


ItemEvent = ItemGained | ItemLost | ItemEquipped | ItemUsed
