"""Only gear that does something is tracked. One weapon is in hand and one armour is worn; consumables run out."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicle.content import Consumable
from events.chronicle.items import (
    EquipItem,
    GiveItem,
    ItemEquipped,
    ItemGained,
    ItemLost,
    ItemUsed,
    RemoveItem,
    UseItem,
)
from events.chronicle.sheets import Hero
from events.chronicle.words import TurnPart
from events.messages import Event
from events.refusals import Broken, Moot, Refusal
from projections.chronicle.state import ChronicleTable
from projections.names import by_id, find_id
from service.rules.asking import Asker
from service.rules.chronicle.conditions import cure
from service.rules.chronicle.finding import (
    character_with,
    entry_of,
    hero_named,
    hero_or_other,
    hero_with,
    moot_if_out,
    require_standing,
    resolved_entry,
    standing_hero,
)
from service.rules.chronicle.mechanics.harm import refit, regain_hp
from service.rules.chronicle.mechanics.remedies import moot_if_needless, worth_using
from service.rules.chronicle.turns import acting_hero, engage, require_ready, use_turn
from service.rules.context import Context
from service.rules.ruleset import Rule

MOST_ITEMS = 200


def _item_named(hero: Hero, asked: str) -> str:
    return find_id(hero.items, asked, "item", f"on {hero.name}'s sheet")


def _require_room(hero: Hero) -> None:
    if len(hero.items) >= MOST_ITEMS:
        raise Refusal("too_many_items", f"A sheet holds at most {MOST_ITEMS} kinds of item.")


def admit_give_item(table: ChronicleTable, command: GiveItem, asker: Asker) -> GiveItem:
    hero = hero_named(table, command.character)
    _require_room(hero)
    return replace(command, character=hero.id, item=resolved_entry(table.content.items, command.item, "item"))


def give_item(table: ChronicleTable, command: GiveItem, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = hero_with(table, command.character)
    yield ItemGained(
        hero.id, *entry_of(table.content.items, command.item, "item"), command.count, reason=command.reason
    )
    yield from refit(context, hero.id, lasting=False)


def admit_remove_item(table: ChronicleTable, command: RemoveItem, asker: Asker) -> RemoveItem:
    hero = hero_named(table, command.character)
    asker.require_control(hero.owner, hero.name)
    id_ = _item_named(hero, command.item)
    held = hero.items[id_]
    if command.count is not None and command.count > held.count:
        raise Refusal("not_enough", f"{hero.name} has only {held.count} of {held.name}.", left=held.count)
    if command.to is None:
        return replace(command, character=hero.id, item=id_)
    taker = hero_named(table, command.to)
    _require_room(taker)
    if (own := taker.items.get(id_)) and replace(own.item, name=held.name, text=held.item.text) != held.item:
        raise Refusal("id_taken", f'{taker.name} already has something else under the id "{id_}": {own.name}.')
    if not asker.is_gm:
        require_ready(table, hero, asker)
    return replace(command, character=hero.id, item=id_, to=taker.id)


def remove_item(table: ChronicleTable, command: RemoveItem, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = hero_with(table, command.character)
    taker = hero_with(table, command.to) if command.to else None
    if taker and context.member not in table.gms:
        moot_if_out(context, hero)
    if (held := hero.items.get(command.item)) is None:
        raise Moot("no_such_item", f"{hero.name} does not have that item.")
    count = min(command.count or held.count, held.count)
    yield ItemLost(hero.id, command.item, held.name, count, command.reason)
    yield from refit(context, hero.id, lasting=False)
    if taker:
        # A gift must not swap the armour on someone else's back, nor rename what they have.
        item = taker.items.get(command.item, held).item
        yield ItemGained(taker.id, command.item, item, count, equipped=False)
        yield from refit(context, taker.id, lasting=False)


def admit_equip_item(table: ChronicleTable, command: EquipItem, asker: Asker) -> EquipItem:
    hero = acting_hero(table, command.character, asker, TurnPart.QUICK)
    id_ = _item_named(hero, command.item)
    if isinstance(hero.items[id_].item, Consumable):
        raise Refusal("item_does_not_fit", f"{hero.items[id_].name} is used, not equipped: play `use_item`.")
    return replace(command, character=hero.id, item=id_)


def equip_item(table: ChronicleTable, command: EquipItem, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = standing_hero(context, command.character)
    held = by_id(hero.items, command.item, "item")
    if held.equipped == command.equipped:
        raise Moot("no_change", f"{held.name} is already {'equipped' if held.equipped else 'put away'}.")
    yield from use_turn(context, hero.id, TurnPart.QUICK)
    yield ItemEquipped(hero.id, command.item, held.name, command.equipped)
    yield from refit(context, hero.id, lasting=False)


def _consumable(hero: Hero, id_: str) -> Consumable:
    item = by_id(hero.items, id_, "item").item
    if not isinstance(item, Consumable):
        raise Broken("item_does_not_fit", f"{item.name} is not something that gets used up.")
    return item


def admit_use_item(table: ChronicleTable, command: UseItem, asker: Asker) -> UseItem:
    hero = acting_hero(table, command.character, asker, TurnPart.QUICK)
    id_ = _item_named(hero, command.item)
    item = _consumable(hero, id_)
    target = hero_or_other(table, command.target or hero.id)
    require_standing(target)
    return UseItem(hero.id, id_, target.id, worth_using(table, id_, item, target, asker))


def use_item(table: ChronicleTable, command: UseItem, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = standing_hero(context, command.character)
    item, target = _consumable(hero, command.item), character_with(table, command.target or hero.id)
    moot_if_out(context, target)
    moot_if_needless(item, target, command.useful)
    yield from engage(context, hero.id, target.id)
    yield from use_turn(context, hero.id, TurnPart.QUICK)
    yield ItemUsed(hero.id, command.item, item.name, target.id)
    yield from regain_hp(context, target.id, item.heals, "item")
    yield from cure(context, target.id, item.cures)


RULES = (
    Rule(GiveItem, admit_give_item, give_item, gm_only=True),
    Rule(RemoveItem, admit_remove_item, remove_item),
    Rule(EquipItem, admit_equip_item, equip_item),
    Rule(UseItem, admit_use_item, use_item),
)
