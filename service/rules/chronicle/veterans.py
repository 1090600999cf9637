"""A hero comes in from another campaign: written out by the GM, or as the sheet that another game gave."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from events.chronicle.content import Armour, HeroRole
from events.chronicle.heroes import HeroCreated, ImportHero
from events.chronicle.magic import PriceDeferred
from events.chronicle.sheets import Bond, HeldTalent, Hero
from events.chronicle.veterans import CarriedDebt, ImportSheet
from events.messages import Event
from events.refusals import Refusal
from projections.chronicle.folds.items import carrying
from projections.chronicle.state import ChronicleTable
from service.rules.asking import Asker, require_room, require_unused
from service.rules.characters import id_of, with_id
from service.rules.chronicle.finding import entry_of, resolved_entry
from service.rules.chronicle.heroes import admit_newcomer, bare_sheet, written_scars
from service.rules.chronicle.mechanics.harm import natural_max_hp
from service.rules.chronicle.mechanics.luck import require_within_limit
from service.rules.chronicle.mechanics.sheets import require_sound
from service.rules.context import Context
from service.rules.ruleset import Rule

MOST_DEBTS = 50
DEBT_NUMBERS = tuple(str(number) for number in range(1, MOST_DEBTS + 1))


def admit_import_hero(table: ChronicleTable, command: ImportHero, asker: Asker) -> ImportHero:
    content = table.content
    require_within_limit(table, command.luck, asker)
    debts = tuple(replace(debt, id=debt.id or str(place)) for place, debt in enumerate(command.debts, 1))
    if len({debt.id for debt in debts}) < len(debts):
        raise Refusal("id_taken", "Two of those Debts have the same id.")
    command = replace(
        command,
        **admit_newcomer(table, command, asker),
        talents=tuple(resolved_entry(content.talents, talent, "talent") for talent in command.talents),
        items=tuple(resolved_entry(content.items, item, "item") for item in command.items),
        debts=debts,
    )
    most = _veteran(table, command, 0).max_hp
    if command.hp is not None and command.hp > most:
        raise Refusal("above_max_hp", f"{command.name}'s max HP is {most}. Give `max_hp` if it should be more.")
    return command


def _veteran(table: ChronicleTable, command: ImportHero, number: int) -> Hero:
    content, hero = table.content, bare_sheet(table, command)
    for item in command.items:
        hero = carrying(hero, *entry_of(content.items, item, "item"), 1)
    if table.rules_version >= 2:
        hero = _in_best_armour(hero)
    most = command.max_hp or natural_max_hp(hero)
    hp = most if command.hp is None else min(most, command.hp)
    talents = (entry_of(content.talents, talent, "talent") for talent in command.talents)
    role = content.roles.get(command.role, command.role) if isinstance(command.role, str) else command.role
    return replace(
        hero,
        role=role.name if isinstance(role, HeroRole) else role,
        heritage=command.heritage,
        background=command.background,
        hp=hp,
        max_hp=most,
        extra_hp=most - natural_max_hp(hero),
        down=hp == 0,
        luck=min(command.luck, table.settings.max_luck),
        standing=command.standing,
        scars=written_scars(number, command.scars),
        goal_step=command.goal_step,
        upgrades=command.upgrades,
        talents={id_: HeldTalent(talent) for id_, talent in talents},
    )


def import_hero(table: ChronicleTable, command: ImportHero, context: Context[ChronicleTable]) -> Iterator[Event]:
    yield HeroCreated(id_of(command), _veteran(table, command, context.number), imported=True)
    yield from _brought_debts(command, context.number)


def _in_best_armour(hero: Hero) -> Hero:
    armours = {id_: held.item for id_, held in reversed(hero.items.items()) if isinstance(held.item, Armour)}
    best = max(armours, key=lambda id_: armours[id_].blocks, default=None)
    return hero if best is None else carrying(hero, best, armours[best], 0)


def _brought_debts(command: ImportHero | ImportSheet, number: int) -> Iterator[Event]:
    for debt in command.debts:
        yield PriceDeferred(f"{number}.debt.{debt.id}", None, id_of(command), debt.weight, debt.text)


def admit_import_sheet(table: ChronicleTable, command: ImportSheet, asker: Asker) -> ImportSheet:
    sheet = command.sheet
    require_sound(sheet)
    if command.id is None and sheet.id not in table.characters:
        command = replace(command, id=sheet.id)
    command = with_id(table, command, table.characters, asker)
    require_unused(table.characters, id_of(command))
    require_room(table.characters)
    return replace(
        command,
        # These are ids in the other game, where they meant other people.
        sheet=replace(sheet, owner=None, bonds=tuple(Bond(bond.text) for bond in sheet.bonds)),
        owner=asker.owner_for(table, command.owner),
        debts=_own_debts(command),
    )


def _own_debts(command: ImportSheet) -> tuple[CarriedDebt, ...]:
    """Pick this hero's Debts from a list that may be a whole game's. Ids are kept, so an amendment renumbers none."""
    own = [debt for debt in command.debts if debt.character in (None, command.sheet.id)]
    if len(own) > MOST_DEBTS:
        raise Refusal("too_many_debts", f"A hero brings at most {MOST_DEBTS} Debts.")
    ids = [debt.id for debt in own]
    kept = {id_ for id_ in ids if id_ in DEBT_NUMBERS and ids.count(id_) == 1}
    free = (id_ for id_ in DEBT_NUMBERS if id_ not in kept)
    return tuple(replace(debt, id=debt.id if debt.id in kept else next(free), character=None) for debt in own)


def import_sheet(table: ChronicleTable, command: ImportSheet, context: Context[ChronicleTable]) -> Iterator[Event]:
    require_unused(table.characters, id_of(command))
    sheet = Hero(**asdict(command.sheet))
    hero = replace(sheet, id=id_of(command), owner=command.owner, luck=min(sheet.luck, table.settings.max_luck))
    yield HeroCreated(hero.id, hero, imported=True)
    yield from _brought_debts(command, context.number)


RULES = (
    Rule(ImportHero, admit_import_hero, import_hero, gm_only=True),
    Rule(ImportSheet, admit_import_sheet, import_sheet, gm_only=True),
)
