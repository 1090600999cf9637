"""Making and removing characters and things."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from events.chronicles_rpg.characters import (
    AddEnemy,
    CharacterCreated,
    CharacterRemoved,
    CreateCharacter,
    EnemyAdded,
    RemoveCharacter,
)
from events.chronicles_rpg.content import Creature, Tag
from events.chronicles_rpg.fights import FightLeft
from events.chronicles_rpg.sheets import Group, Sheet
from events.chronicles_rpg.words import GroupKind, Kind, TagKind, Talent
from events.messages import Event
from events.refusals import Moot
from projections.chronicles_rpg.state import RpgTable
from projections.names import find_id
from service.rules.asking import Asker, require_room, require_unused
from service.rules.characters import admit_enemies, arrivals, id_of, with_id
from service.rules.chronicles_rpg.fates import roll_fates
from service.rules.chronicles_rpg.fights import next_turn
from service.rules.chronicles_rpg.finding import bad_field, legend_of, missing_field
from service.rules.chronicles_rpg.items import group_from
from service.rules.chronicles_rpg.legends import chapter_spent, copied, require_chapter
from service.rules.context import Context
from service.rules.ruleset import Rule

_TALENTS = {
    talent.value: Group(name=talent.title(), kind=GroupKind.TALENT, dice=1, tags=(talent.title(),)) for talent in Talent
}
_NAMELESS = Creature(name="Enemy")


def _has_character(table: RpgTable, owner: str) -> bool:
    return any(sheet.owner == owner for sheet in table.sheets.values())


def admit_create_character(table: RpgTable, command: CreateCharacter, asker: Asker) -> CreateCharacter:
    owner = asker.owner_for(table, command.owner) or asker.member
    if owner is None:
        raise missing_field("owner", "the member whose Legend the character joins")
    command = with_id(table, command, table.sheets, asker)
    require_unused(table.sheets, id_of(command))
    require_room(table.sheets)
    if command.owner is None and owner in table.gms:
        # The Narrator is making a character that has no player yet, so no Legend pays a Chapter for it.
        command = replace(command, free=True)
    elif command.free:
        asker.require_gm("waive a Chapter")
    elif _has_character(table, owner):
        asker.require_gm("add a further character to a Legend")
        require_chapter(table, owner, " A further character costs one, unless it is `free`.")
    option = command.deed_option and find_id(table.content.deed_options, command.deed_option, "Deed Option")
    return replace(command, owner=owner, deed_option=option)


def create_character(table: RpgTable, command: CreateCharacter, context: Context[RpgTable]) -> Iterator[Event]:
    require_unused(table.sheets, id_of(command))
    sheet = Sheet(
        id=id_of(command),
        kind=Kind.PC,
        name=command.name,
        owner=command.owner,
        groups=_TALENTS,
        tags=(Tag(command.awakened, TagKind.AWAKENED),) if command.awakened else (),
        deed_options=copied(table.content.deed_options, command.deed_option, "Deed Option"),
    )
    yield CharacterCreated(sheet.id, sheet)
    if not command.free and _has_character(table, legend_of(sheet)):
        yield chapter_spent(legend_of(sheet), sheet.id, "character")
    yield roll_fates(context, sheet.id)


def _creature(command: AddEnemy, base: Creature) -> Creature:
    given = {field: getattr(command, field) for field in Creature.__struct_fields__}
    try:
        return Creature(**asdict(base) | {field: value for field, value in given.items() if value is not None})
    except ValueError as error:
        raise bad_field("kind", f"That cannot be added: {error}.") from None


def admit_add_enemy(table: RpgTable, command: AddEnemy, asker: Asker) -> AddEnemy:
    if command.bestiary is None and command.name is None:
        raise missing_field("name", "or name an entry of the `bestiary`")
    id_ = command.bestiary and find_id(table.content.bestiary, command.bestiary, "bestiary entry")
    creature = _creature(command, table.content.bestiary[id_] if id_ else _NAMELESS)
    command = replace(command, bestiary=id_, **asdict(creature))
    return admit_enemies(table, command, creature.name, table.sheets, asker)


def add_enemy(table: RpgTable, command: AddEnemy, context: Context[RpgTable]) -> Iterator[Event]:
    creature = _creature(command, _NAMELESS)
    coming = arrivals(command, creature.name)
    for id_, _ in coming:
        require_unused(table.sheets, id_)
    groups = {id_: group_from(plan, id_, GroupKind.INNATE, creature.potency) for id_, plan in creature.groups.items()}
    for id_, name in coming:
        sheet = Sheet(id=id_, squad=command.squad, **asdict(creature))
        yield EnemyAdded(id_, replace(sheet, name=name, groups=groups))


def admit_remove_character(table: RpgTable, command: RemoveCharacter, asker: Asker) -> RemoveCharacter:
    return replace(command, character=table.named(command.character).id)


def remove_character(table: RpgTable, command: RemoveCharacter, context: Context[RpgTable]) -> Iterator[Event]:
    if (sheet := table.sheets.get(command.character)) is None:
        raise Moot("already_gone", "There is no such character to remove.")
    fighting = table.combat is not None and sheet.id in table.combat.order
    if fighting:
        yield FightLeft(sheet.id, None)
    yield CharacterRemoved(sheet.id, sheet.name, command.reason)
    if fighting:
        yield from next_turn(context)


RULES = (
    Rule(CreateCharacter, admit_create_character, create_character),
    Rule(AddEnemy, admit_add_enemy, add_enemy, gm_only=True),
    Rule(RemoveCharacter, admit_remove_character, remove_character, gm_only=True),
)
