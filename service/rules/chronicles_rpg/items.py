"""What characters carry: an item is a Dice Group that can be wielded."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicles_rpg.content import GroupPlan
from events.chronicles_rpg.items import GiveItem, ItemGained, ItemLost, ItemWielded, RemoveItem, UseItem
from events.chronicles_rpg.sheets import Group, Sheet
from events.chronicles_rpg.words import USUAL_POTENCY, GroupKind, Kind
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicles_rpg.mechanics.groups import broken
from projections.chronicles_rpg.state import RpgTable
from projections.names import by_id, find_id
from service.rules.asking import Asker, require_unused
from service.rules.chronicles_rpg.finding import controlled, find_group
from service.rules.context import Context
from service.rules.ruleset import Rule

MOST_GROUPS = 200


def group_from(plan: GroupPlan, id_: str, kind: GroupKind, potency: int) -> Group:
    return Group(
        name=plan.name,
        kind=kind,
        dice=plan.dice,
        tags=plan.tags or (id_.rpartition(".")[2],),
        potency=potency if plan.potency is None else plan.potency,
        tier=plan.tier,
        weapon=plan.weapon,
        wielded=kind is GroupKind.ITEM or plan.weapon is not None,
    )


def admit_give_item(table: RpgTable, command: GiveItem, asker: Asker) -> GiveItem:
    sheet = table.named(command.character)
    if sheet.kind is Kind.GOON:
        raise Refusal("goons_never_roll", f"{sheet.name} is a Goon, and has no use for a Dice Group.")
    if len(sheet.groups) >= MOST_GROUPS:
        raise Refusal("too_many_items", f"A sheet holds at most {MOST_GROUPS} Dice Groups.")
    if command.id:
        require_unused(sheet.groups, command.id, "Dice Group")
    if not isinstance(command.item, str):
        return replace(command, character=sheet.id)
    id_ = find_id(table.content.items, command.item, "item")
    own_id = command.id or (None if id_ in sheet.groups else id_)
    return GiveItem(sheet.id, table.content.items[id_], own_id, command.reason)


def give_item(table: RpgTable, command: GiveItem, context: Context[RpgTable]) -> Iterator[Event]:
    sheet, id_ = table.sheet(command.character), command.id or f"{context.number}.item"
    require_unused(sheet.groups, id_, "Dice Group")
    plan = by_id(table.content.items, command.item, "item") if isinstance(command.item, str) else command.item
    yield ItemGained(sheet.id, id_, group_from(plan, id_, GroupKind.ITEM, USUAL_POTENCY), command.reason)


def _belonging(sheet: Sheet, id_: str, *kinds: GroupKind) -> Group:
    if id_ not in sheet.groups or sheet.groups[id_].kind not in (GroupKind.ITEM, GroupKind.IMPACT, *kinds):
        raise Moot("not_an_item", f'{sheet.name} carries no such thing as "{id_}".')
    return sheet.groups[id_]


def admit_remove_item(table: RpgTable, command: RemoveItem, asker: Asker) -> RemoveItem:
    sheet = controlled(table, command.character, asker)
    command = RemoveItem(sheet.id, find_group(sheet, command.item), command.reason)
    _belonging(sheet, command.item, GroupKind.TECHNIQUE)
    return command


def remove_item(table: RpgTable, command: RemoveItem, context: Context[RpgTable]) -> Iterator[Event]:
    group = _belonging(table.sheet(command.character), command.item, GroupKind.TECHNIQUE)
    yield ItemLost(command.character, command.item, group.name, command.reason)


def admit_use_item(table: RpgTable, command: UseItem, asker: Asker) -> UseItem:
    sheet = controlled(table, command.character, asker)
    command = replace(command, character=sheet.id, item=find_group(sheet, command.item))
    group = _belonging(sheet, command.item)
    if table.rules_version >= 2 and not asker.vouched:
        if group.wielded == command.wielded:
            state = "is already" if group.wielded else "is not"
            raise Refusal("no_effect", f"{sheet.name} {state} wielding {group.name}.")
        if command.wielded and broken(group):
            raise Refusal("item_broken", f"{sheet.name}'s {group.name} is broken.")
    return command


def use_item(table: RpgTable, command: UseItem, context: Context[RpgTable]) -> Iterator[Event]:
    _belonging(table.sheet(command.character), command.item)
    yield ItemWielded(command.character, command.item, command.wielded)


RULES = (
    Rule(GiveItem, admit_give_item, give_item, gm_only=True),
    Rule(RemoveItem, admit_remove_item, remove_item),
    Rule(UseItem, admit_use_item, use_item),
)
