"""Using an item is an action. A potion heals, a scroll casts with no roll, and a wand casts once a day with one."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from events.messages import Event
from events.refusals import Moot, Refusal
from events.valoria.content import MAGIC, MIND, Gear, Item, Potion, Scroll, Wand
from events.valoria.items import GiveItem, ItemCharged, ItemGained, ItemLost, ItemUsed, RemoveItem, SetCharges, UseItem
from events.valoria.rolls import RollKind, RollOutcome
from events.valoria.spells import SpellCast
from projections.names import by_id
from projections.valoria.state import ValoriaTable, spell_of
from service.rules.asking import Asker
from service.rules.context import Context
from service.rules.previews import Preview
from service.rules.ruleset import Rule
from service.rules.valoria import finding
from service.rules.valoria.mechanics import binding, harm, inventory, pools, turns, workings
from service.rules.valoria.mechanics.pools import admit_modifier

MOST_ITEMS = 100


def admit_use_item(table: ValoriaTable, command: UseItem, asker: Asker) -> UseItem:
    sheet = finding.controlled(table, command.character, asker)
    turns.require_effort(table, sheet, asker, "action")
    admit_modifier(command.modifier, asker)
    held = inventory.held(sheet, command.item)
    if held.charges == 0:
        until = " until a new day" if isinstance(held.item, Wand) else ""
        raise Refusal("item_spent", f"{sheet.name}'s {held.item.name} is spent{until}.")
    cards = [held.item.spell] if isinstance(held.item, Scroll | Wand) else []
    target = workings.admit_target(table, sheet, cards, command.target, command.effect)
    counterers = workings.admit_counterers(table, sheet, command.accept, asker) if cards else ()
    command = replace(command, character=sheet.id, item=held.id, target=target, counterers=counterers)
    _require_useful(table, command, held.item)
    call = binding.admit_call(table, command, MIND, MAGIC, asker) if isinstance(held.item, Wand) else None
    return replace(command, prompt=call and call.prompt)


def _require_useful(table: ValoriaTable, command: UseItem, item: Item) -> None:
    """What gear does, or a potion that does not heal, is for the table to say. So is anything with an `effect`."""
    if table.rules_version < 2 or command.effect or isinstance(item, Gear):
        return
    if isinstance(item, Potion):
        why = item.heals and harm.past_healing(table.sheets[command.target or command.character])
    elif isinstance(item, Scroll | Wand):
        why = workings.wasted(table, [item.spell], command.target, None)
    else:
        why = "It works without being used. To do something else with it, give an `effect`."
    if why:
        raise Moot("no_effect", f"{item.name} would do nothing. {why}")


def forecast_use_item(table: ValoriaTable, command: UseItem, asker: Asker) -> Preview | None:
    item = table.sheets[command.character].items[command.item].item
    if not isinstance(item, Wand):
        return None
    return pools.forecast_check(*_wand_roll(table, command, item))


def use_item(table: ValoriaTable, command: UseItem, context: Context[ValoriaTable]) -> Iterator[Event]:
    sheet = finding.sheet_of(table, command.character)
    target = finding.sheet_of(table, command.target or sheet.id)
    held = by_id(sheet.items, command.item, "item")
    item, left = held.item, held.charges and held.charges - 1
    _require_useful(table, command, item)
    casts = isinstance(item, Scroll | Wand)
    yield from turns.spend(context, sheet.id, "action")
    yield ItemUsed(
        character=sheet.id,
        item=held.id,
        name=item.name,
        charges=left,
        # Only a ruling leaves an item to be used with no charge. The use stands, and is owed.
        owed=held.owed + (held.charges == 0),
        target=None if casts else command.target,
        effect=None if casts else command.effect,
    )
    if isinstance(item, Potion | Scroll) and not left:
        yield ItemLost(sheet.id, held.id, item.name, "used_up")
    if isinstance(item, Potion) and item.heals and not command.effect:
        yield harm.mend(context.now.sheets[target.id], item.heals, "item")
    if isinstance(item, Scroll | Wand):
        spell = workings.begin(context, sheet.id, "item", [item.spell], command.target, command.effect)
        yield SpellCast(spell)
        outcome = RollOutcome.SUCCESS
        if isinstance(item, Wand):
            outcome = yield from pools.check(context, *_wand_roll(context.now, command, item), command.dice)
            yield from binding.answer(binding.call_of(table, command, MIND, MAGIC))
        yield from workings.release(context, spell, outcome, command.counterers)


def _wand_roll(table: ValoriaTable, command: UseItem, wand: Wand) -> tuple[pools.Throw, int]:
    """The pool, and the difficulty."""
    sheet, call = table.sheets[command.character], binding.call_of(table, command, MIND, MAGIC)
    throw = pools.gather(sheet, RollKind.CAST, MIND, [MAGIC], command.modifier, binding.parts(call, sheet, MAGIC))
    return throw, binding.difficulty(call, spell_of(table.content, wand.spell).difficulty)


def admit_give_item(table: ValoriaTable, command: GiveItem, asker: Asker) -> GiveItem:
    sheet = finding.character(table, command.character)
    if len(sheet.items) >= MOST_ITEMS:
        raise Refusal("too_many_items", f"{sheet.name} cannot carry more than {MOST_ITEMS} items.")
    return replace(command, character=sheet.id, item=inventory.resolved(table, command.item))


def give_item(table: ValoriaTable, command: GiveItem, context: Context[ValoriaTable]) -> Iterator[Event]:
    sheet = finding.sheet_of(table, command.character)
    yield ItemGained(sheet.id, inventory.copy_of(table, command.item, f"{context.number}.item"), command.reason)


def admit_remove_item(table: ValoriaTable, command: RemoveItem, asker: Asker) -> RemoveItem:
    sheet = finding.controlled(table, command.character, asker)
    return replace(command, character=sheet.id, item=inventory.held(sheet, command.item).id)


def remove_item(table: ValoriaTable, command: RemoveItem, context: Context[ValoriaTable]) -> Iterator[Event]:
    sheet = finding.sheet_of(table, command.character)
    if command.item not in sheet.items:
        raise Moot("no_such_item", f"{sheet.name} no longer has that item.")
    yield ItemLost(sheet.id, command.item, sheet.items[command.item].item.name, "removed", command.reason)


def admit_set_charges(table: ValoriaTable, command: SetCharges, asker: Asker) -> SetCharges:
    sheet = finding.character(table, command.character)
    return replace(command, character=sheet.id, item=inventory.held(sheet, command.item).id)


def set_charges(table: ValoriaTable, command: SetCharges, context: Context[ValoriaTable]) -> Iterator[Event]:
    one = by_id(finding.sheet_of(table, command.character).items, command.item, "item")
    yield ItemCharged(command.character, one.id, one.item.name, command.charges, command.reason)


RULES: tuple[Rule[ValoriaTable, Any], ...] = (
    Rule(GiveItem, admit_give_item, give_item, gm_only=True),
    Rule(RemoveItem, admit_remove_item, remove_item),
    Rule(SetCharges, admit_set_charges, set_charges, gm_only=True),
    Rule(UseItem, admit_use_item, use_item, forecast_use_item),
)
