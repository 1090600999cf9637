"""Making and removing characters and things, and what they carry."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from events.chronicles_rpg.characters import (
    AddEnemy,
    CharacterCreated,
    CharacterRemoved,
    CreateCharacter,
    EnemyAdded,
    GiveItem,
    ItemGained,
    ItemLost,
    ItemWielded,
    RemoveCharacter,
    RemoveItem,
    UseItem,
)
from events.chronicles_rpg.content import Creature, GroupPlan, Tag
from events.chronicles_rpg.sheets import Group, Sheet
from events.chronicles_rpg.stages import FightLeft
from events.chronicles_rpg.words import USUAL_POTENCY, GroupKind, Kind, TagKind, Talent
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicles_rpg.state import RpgTable
from projections.names import by_id, find_id
from service.rules.asking import Asker, require_room, require_unused
from service.rules.chronicles_rpg.fates import roll_fates
from service.rules.chronicles_rpg.fights import next_turn
from service.rules.chronicles_rpg.finding import (
    RpgContext,
    bad_field,
    controlled,
    find_group,
    legend_of,
    missing_field,
)
from service.rules.chronicles_rpg.legends import chapter_spent, copied, require_chapter
from service.rules.ruleset import Rule

MOST_GROUPS = 200
_TALENTS = {
    talent.value: Group(name=talent.title(), kind=GroupKind.TALENT, dice=1, tags=(talent.title(),)) for talent in Talent
}


def _has_character(table: RpgTable, owner: str) -> bool:
    return any(sheet.owner == owner for sheet in table.sheets.values())


def admit_create_character(table: RpgTable, command: CreateCharacter, asker: Asker) -> CreateCharacter:
    owner = asker.owner_for(table, command.owner) or asker.member
    if owner is None:
        raise missing_field("owner", "the member whose Legend the character joins")
    require_unused(table.sheets, command.id)
    require_room(table.sheets)
    if command.owner is None and owner in table.gms:
        # The Narrator is making characters for nobody yet, and is no Player to be charged for them.
        command = replace(command, free=True)
    elif command.free:
        asker.require_gm("waive a Chapter")
    elif _has_character(table, owner):
        asker.require_gm("add a further character to a Legend")
        require_chapter(table, owner, " A further character costs one, unless it is `free`.")
    option = command.deed_option and find_id(table.content.deed_options, command.deed_option, "Deed Option")
    return replace(command, owner=owner, deed_option=option)


def create_character(table: RpgTable, command: CreateCharacter, context: RpgContext) -> Iterator[Event]:
    require_unused(table.sheets, command.id)
    sheet = Sheet(
        id=command.id,
        kind=Kind.PC,
        name=command.name,
        owner=command.owner,
        groups=_TALENTS,
        tags=(Tag(command.awakened, TagKind.AWAKENED),) if command.awakened else (),
        deed_options=copied(table.content.deed_options, command.deed_option, "Deed Option"),
    )
    yield CharacterCreated(sheet.id, sheet)
    if not command.free and _has_character(table, legend_of(sheet)):
        yield chapter_spent(table, legend_of(sheet), sheet.id, "character")
    yield roll_fates(context, sheet.id)


def _creature(command: AddEnemy, base: Creature) -> Creature:
    given = {field: getattr(command, field) for field in Creature.__struct_fields__}
    try:
        return Creature(**asdict(base) | {field: value for field, value in given.items() if value is not None})
    except ValueError as error:
        raise bad_field("kind", f"That cannot be added: {error}.") from None


def admit_add_enemy(table: RpgTable, command: AddEnemy, asker: Asker) -> AddEnemy:
    require_unused(table.sheets, command.id)
    require_room(table.sheets)
    if command.bestiary is None and command.name is None:
        raise missing_field("name", "or name an entry of the `bestiary`")
    id_ = command.bestiary and find_id(table.content.bestiary, command.bestiary, "bestiary entry")
    creature = _creature(command, table.content.bestiary[id_] if id_ else Creature(name=command.id))
    return replace(command, bestiary=id_, **asdict(creature))


def _group_from(plan: GroupPlan, id_: str, kind: GroupKind, potency: int) -> Group:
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


def add_enemy(table: RpgTable, command: AddEnemy, context: RpgContext) -> Iterator[Event]:
    require_unused(table.sheets, command.id)
    creature = _creature(command, Creature(name=command.id))
    groups = {id_: _group_from(plan, id_, GroupKind.INNATE, creature.potency) for id_, plan in creature.groups.items()}
    sheet = Sheet(id=command.id, squad=command.squad, **asdict(creature))
    yield EnemyAdded(sheet.id, replace(sheet, groups=groups))


def admit_remove_character(table: RpgTable, command: RemoveCharacter, asker: Asker) -> RemoveCharacter:
    return replace(command, character=table.named(command.character).id)


def remove_character(table: RpgTable, command: RemoveCharacter, context: RpgContext) -> Iterator[Event]:
    if (sheet := table.sheets.get(command.character)) is None:
        raise Moot("already_gone", "There is no such character to remove.")
    fighting = table.combat is not None and sheet.id in table.combat.order
    if fighting:
        yield FightLeft(sheet.id, None)
    yield CharacterRemoved(sheet.id, sheet.name, command.reason)
    if fighting:
        yield from next_turn(context)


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


def give_item(table: RpgTable, command: GiveItem, context: RpgContext) -> Iterator[Event]:
    sheet, id_ = table.sheet(command.character), command.id or f"{context.number}.item"
    require_unused(sheet.groups, id_, "Dice Group")
    plan = by_id(table.content.items, command.item, "item") if isinstance(command.item, str) else command.item
    yield ItemGained(sheet.id, id_, _group_from(plan, id_, GroupKind.ITEM, USUAL_POTENCY), command.reason)


def _belonging(sheet: Sheet, id_: str, *kinds: GroupKind) -> Group:
    if id_ not in sheet.groups or sheet.groups[id_].kind not in (GroupKind.ITEM, GroupKind.IMPACT, *kinds):
        raise Moot("not_an_item", f'{sheet.name} carries no such thing as "{id_}".')
    return sheet.groups[id_]


def admit_remove_item(table: RpgTable, command: RemoveItem, asker: Asker) -> RemoveItem:
    sheet = controlled(table, command.character, asker)
    command = RemoveItem(sheet.id, find_group(sheet, command.item), command.reason)
    _belonging(sheet, command.item, GroupKind.TECHNIQUE)
    return command


def remove_item(table: RpgTable, command: RemoveItem, context: RpgContext) -> Iterator[Event]:
    group = _belonging(table.sheet(command.character), command.item, GroupKind.TECHNIQUE)
    yield ItemLost(command.character, command.item, group.name, command.reason)


def admit_use_item(table: RpgTable, command: UseItem, asker: Asker) -> UseItem:
    sheet = controlled(table, command.character, asker)
    command = replace(command, character=sheet.id, item=find_group(sheet, command.item))
    _belonging(sheet, command.item)
    return command


def use_item(table: RpgTable, command: UseItem, context: RpgContext) -> Iterator[Event]:
    _belonging(table.sheet(command.character), command.item)
    yield ItemWielded(command.character, command.item, command.wielded)


RULES = (
    Rule(CreateCharacter, admit_create_character, create_character),
    Rule(AddEnemy, admit_add_enemy, add_enemy, gm_only=True),
    Rule(RemoveCharacter, admit_remove_character, remove_character, gm_only=True),
    Rule(GiveItem, admit_give_item, give_item, gm_only=True),
    Rule(RemoveItem, admit_remove_item, remove_item),
    Rule(UseItem, admit_use_item, use_item),
)
