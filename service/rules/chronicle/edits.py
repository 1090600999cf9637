"""Players reword their sheets freely. Numbers are the GM's, who can set any of them."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from events.chronicle.edits import Adjustment, EditSheet, EnemyEdited, Reword, Reworded, SheetEdited
from events.chronicle.enemies import EnemyFell
from events.chronicle.sheets import Bond, Goal, Hero
from events.chronicle.words import MAX_STANDING
from events.messages import Event
from events.refusals import Malformed, Moot, Refusal
from projections.chronicle.state import ChronicleTable, Enemy
from projections.names import by_id, find_among
from service.rules.asking import Asker
from service.rules.chronicle.finding import character_named, character_with, content_id, hero_named, hero_with
from service.rules.chronicle.growth import goal_from
from service.rules.chronicle.heroes import BONDS, require_distinct, resolved_bonds, written_scars
from service.rules.chronicle.mechanics.harm import fall, natural_max_hp
from service.rules.chronicle.mechanics.luck import bond_with, require_within_limit
from service.rules.context import Context
from service.rules.ruleset import Rule

WORDS = {"name", "concept", "traits", "bonds", "goal", "school", "away"}
ENEMY_FIELDS = {"name", "hp", "max_hp", "armour", "damage", "friendly"}
ENEMY_ONLY = {"armour", "damage", "friendly"}
NO_ADJUSTMENT = Adjustment()
LARGEST = 10_000
MOST_ARMOUR = 1000


def _fields_in(command: EditSheet) -> set[str]:
    named = {field for field, value in asdict(command).items() if value is not None}
    adjusted = {field for field, value in asdict(command.adjust or NO_ADJUSTMENT).items() if value}
    return (named | adjusted) - {"character", "adjust", "reason", "concealed"}


def admit_edit_sheet(table: ChronicleTable, command: EditSheet, asker: Asker) -> EditSheet:
    sheet, fields = character_named(table, command.character), _fields_in(command)
    asker.require_control(sheet.owner if isinstance(sheet, Hero) else None, sheet.name)
    if not fields:
        raise Malformed("invalid_field", "The edit names nothing to change.", field="character")
    if misplaced := (fields & ENEMY_ONLY if isinstance(sheet, Hero) else fields - ENEMY_FIELDS):
        hint = " A hero's comes from gear: play `give_item`." if misplaced & {"armour", "damage"} else ""
        raise Refusal("not_on_sheet", f"`{min(misplaced)}` cannot be set for {sheet.name}.{hint}")
    command = replace(command, character=sheet.id, concealed=isinstance(sheet, Enemy) and not sheet.revealed)
    if isinstance(sheet, Hero):
        command = _admit_hero_edit(table, sheet, command, fields, asker)
    most = _max_hp(sheet, command)
    if command.hp is not None and command.hp > most:
        raise Refusal("above_max_hp", f"{sheet.name}'s max HP is {most}. Raise `max_hp` too.")
    return command


def _admit_hero_edit(
    table: ChronicleTable, hero: Hero, command: EditSheet, fields: set[str], asker: Asker
) -> EditSheet:
    if numbers := fields - WORDS:
        asker.require_gm(f"change `{min(numbers)}`")
    require_within_limit(table, command.luck, asker)
    if len(command.traits or ()) > len(hero.traits):
        asker.require_gm("add a Trait without an upgrade")
    require_distinct(command.traits or (), "Trait")
    swapped = command.goal and (hero.goal is None or goal_from(command.goal).text != hero.goal.text)
    if swapped and hero.goal_step and table.rules_version >= 2:
        asker.require_gm("reword a Goal once a step of it is reached. To start another, play `set_goal`")
    school = content_id(table.content.schools, command.school, "school") if command.school else None
    if school and hero.school not in (None, school):
        asker.require_gm("change a hero's school")
    bonds = None if command.bonds is None else resolved_bonds(table, command.bonds)
    if bonds:
        _require_no_new_luck(table, hero, bonds, asker)
    if hero.dead and "hp" in fields:
        raise Refusal("hero_dead", f"{hero.name} is dead. To take that back, undo it.")
    return replace(
        command,
        school=school,
        owner=asker.owner_for(table, command.owner) if command.owner else None,
        bonds=bonds,
    )


def _require_no_new_luck(table: ChronicleTable, hero: Hero, bonds: tuple[Bond, ...], asker: Asker) -> None:
    """A Bond pays Luck when its person is hurt, so a player could write one for everybody in harm's way."""
    if len(bonds) > max(len(hero.bonds), BONDS[-1]):
        asker.require_gm("add a Bond beyond the second")
    people = (table.character(bond.character or "") for bond in bonds)
    if table.in_danger and any(person and bond_with(table, hero, person) is None for person in people):
        asker.require_gm("tie a Bond to someone new during a fight or tense scene")


def _number(now: int, given: int | None, difference: int, least: int, most: int) -> int | None:
    """The new value of a number, or None if the edit leaves it alone."""
    if given is None and difference == 0:
        return None
    return max(least, min(most, (now if given is None else given) + difference))


def _balance(now: int, owed: int, given: int | None, difference: int, most: int) -> tuple[int | None, int | None]:
    """The new amounts held and owed, or None where unchanged. A gain repays first; setting a value clears the debt."""
    repaid = min(owed, max(0, difference)) if given is None else 0
    left = owed - repaid if given is None else 0
    return _number(now, given, difference - repaid, 0, most), None if left == owed else left


def _max_hp(sheet: Hero | Enemy, command: EditSheet) -> int:
    if isinstance(sheet, Hero):
        now = max(1, natural_max_hp(replace(sheet, stats=sheet.stats | (command.stats or {}))) + sheet.extra_hp)
    else:
        now = sheet.profile.hp
    return _number(now, command.max_hp, (command.adjust or NO_ADJUSTMENT).max_hp, 1, LARGEST) or now


def _hp(now: int, old_most: int, most: int, command: EditSheet) -> int | None:
    """A higher maximum lifts the HP of someone who is standing, and a lower one holds it down."""
    carried = min(most, now + max(0, most - old_most)) if now else 0
    edited = _number(carried, command.hp, (command.adjust or NO_ADJUSTMENT).hp, 0, most)
    return carried if edited is None and carried != now else edited


def edit_sheet(table: ChronicleTable, command: EditSheet, context: Context[ChronicleTable]) -> Iterator[Event]:
    sheet = character_with(table, command.character)
    if isinstance(sheet, Hero):
        yield _hero_edited(table, sheet, command, context.number)
    else:
        yield _enemy_edited(sheet, command)
    if character_with(context.now, sheet.id).down and not sheet.down:
        yield from fall(context, sheet.id) if isinstance(sheet, Hero) else [EnemyFell(sheet.id, None)]


def _hero_edited(table: ChronicleTable, hero: Hero, command: EditSheet, number: int) -> SheetEdited:
    adjust, most = command.adjust or NO_ADJUSTMENT, _max_hp(hero, command)
    stats = hero.stats | command.stats if command.stats else None
    resized = command.max_hp is not None or adjust.max_hp != 0
    goal = command.goal
    luck, luck_owed = _balance(hero.luck, hero.luck_owed, command.luck, adjust.luck, table.settings.max_luck)
    upgrades, upgrades_owed = _balance(hero.upgrades, hero.upgrades_owed, command.upgrades, adjust.upgrades, LARGEST)
    return SheetEdited(
        character=hero.id,
        name=command.name,
        concept=command.concept,
        traits=command.traits,
        bonds=command.bonds,
        goal=Goal(goal, hero.goal.steps if hero.goal else ()) if isinstance(goal, str) else goal,
        school=command.school,
        magic=by_id(table.content.schools, command.school, "school") if command.school else None,
        away=command.away,
        owner=command.owner,
        hp=None if hero.dead else _hp(hero.hp, hero.max_hp, most, command),
        max_hp=most if resized or most != hero.max_hp else None,
        extra_hp=most - natural_max_hp(replace(hero, stats=stats or hero.stats)) if resized else None,
        luck=luck,
        luck_owed=luck_owed,
        standing=_number(hero.standing, command.standing, adjust.standing, 0, MAX_STANDING),
        upgrades=upgrades,
        upgrades_owed=upgrades_owed,
        goal_step=command.goal_step,
        stats=stats,
        scars=None if command.scars is None else written_scars(number, command.scars),
        reason=command.reason,
    )


def _enemy_edited(enemy: Enemy, command: EditSheet) -> EnemyEdited:
    adjust, most, beast = command.adjust or NO_ADJUSTMENT, _max_hp(enemy, command), enemy.profile
    return EnemyEdited(
        character=enemy.id,
        name=command.name,
        hp=_hp(enemy.hp, beast.hp, most, command),
        max_hp=most if most != beast.hp else None,
        armour=_number(beast.armour, command.armour, adjust.armour, 0, MOST_ARMOUR),
        damage=_number(beast.damage, command.damage, adjust.damage, 0, LARGEST),
        reason=command.reason,
        concealed=command.concealed or not enemy.revealed,
        friendly=command.friendly,
    )


def _wordings(hero: Hero) -> dict[str, str]:
    """Each name on the sheet, mapped to its id if it has one, and otherwise to itself."""
    written = [*hero.traits, *(scar.text for scar in hero.scars if scar.text)]
    held = {one.name: id_ for id_, one in hero.items.items()} | {one.name: id_ for id_, one in hero.talents.items()}
    return {text: text for text in written} | held


def admit_reword(table: ChronicleTable, command: Reword, asker: Asker) -> Reword:
    hero = hero_named(table, command.character)
    asker.require_control(hero.owner, hero.name)
    wordings = _wordings(hero)
    what, where = "Trait, Scar, talent or item", f"on {hero.name}'s sheet"
    old = find_among(wordings, command.old, lambda name: (name, wordings[name]), what, where)
    for name in wordings.keys() - {old}:
        require_distinct([name, command.new], "name")
    return Reword(hero.id, old, command.new)


def reword(table: ChronicleTable, command: Reword, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = hero_with(table, command.character)
    if command.old not in _wordings(hero):
        raise Moot("nothing_to_reword", f'"{command.old}" is not on {hero.name}\'s sheet.')
    yield Reworded(hero.id, command.old, command.new)


RULES = (
    Rule(EditSheet, admit_edit_sheet, edit_sheet),
    Rule(Reword, admit_reword, reword),
)
