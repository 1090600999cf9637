"""Holding and using items."""

from typing import Annotated, Literal

from msgspec import Meta

from events.messages import Command, Event, Record
from events.valoria.content import Item, ItemGiven
from events.valoria.rolls import Check
from events.valoria.spells import Counterers, Narrated, Unopposed
from events.words import ADDED, Amount, Name, Text

HeldName = Annotated[Name, Meta(description="The id or name of an item on the character's sheet.")]
Owed = Annotated[int, ADDED, Meta(description="Uses that a ruling left unpaid. A wand pays one with each new day.")]


class Held(Record, frozen=True):
    """An item on a sheet. `entry` is the content id that it came from; `charges` counts the uses left, if any."""

    id: str
    entry: str | None
    item: Item
    charges: int | None
    owed: Owed = 0


class GiveItem(Command, frozen=True, tag="valoria.give_item"):
    """GM: give a character an item. It is in use at once."""

    character: Name
    item: ItemGiven
    reason: Text | None = None


class RemoveItem(Command, frozen=True, tag="valoria.remove_item"):
    """Drop or lose an item."""

    character: Name
    item: HeldName
    reason: Text | None = None


class SetCharges(Command, frozen=True, tag="valoria.set_charges"):
    """GM: set how many uses an item has left."""

    character: Name
    item: HeldName
    charges: Amount
    reason: Text | None = None


class UseItem(Check, frozen=True, kw_only=True, tag="valoria.use_item"):
    """The Use an Item action. Only a wand rolls."""

    item: HeldName
    target: Annotated[Name | None, Meta(description="For healing and wards, the user by default.")] = None
    effect: Narrated = None
    accept: Unopposed = False
    counterers: Counterers = ()


class ItemGained(Event, frozen=True, tag="valoria.item_gained"):
    """A character came by an item."""

    character: str
    held: Held
    reason: str | None = None


class ItemLost(Event, frozen=True, tag="valoria.item_lost"):
    """An item left a sheet."""

    character: str
    item: str
    name: str
    cause: Literal["used_up", "removed"]
    reason: str | None = None


class ItemUsed(Event, frozen=True, kw_only=True, tag="valoria.item_used"):
    """A character used an item, which has `charges` left."""

    character: str
    item: str
    name: str
    charges: int | None
    target: str | None
    effect: str | None
    owed: Owed = 0


class ItemCharged(Event, frozen=True, tag="valoria.item_charged"):
    """An item now has this many uses left."""

    character: str
    item: str
    name: str
    charges: int
    reason: str | None = None
    owed: Owed = 0


ItemEvent = ItemGained | ItemLost | ItemUsed | ItemCharged
