"""A player makes a character within the game's budget. The GM makes any."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from events.messages import Event
from events.refusals import Malformed, Moot, Refusal
from events.valoria.characters import AddEnemy, CharacterCreated, CharacterRemoved, CreateCharacter, RemoveCharacter
from events.valoria.content import BODY, MIND, REFLEXES, Budget, Creature, Item
from events.valoria.counterspells import CounterPassed
from events.valoria.fights import LeaveFight
from events.valoria.items import ItemGained
from events.valoria.words import Kind, Side, Suit
from projections import names
from projections.valoria.state import ValoriaTable
from service.rules.asking import Asker, require_room, require_unused
from service.rules.characters import admit_enemies, arrivals, id_of, with_id
from service.rules.context import Context
from service.rules.ruleset import Rule
from service.rules.valoria import fights, finding
from service.rules.valoria.mechanics import bestiary, decks, inventory, turns, workings
from service.rules.valoria.mechanics.harm import WOUNDS_OVER_BODY

T = TypeVar("T")

USUAL_MOVEMENT = 5


def admit_attributes(table: ValoriaTable, given: Mapping[str, int], also: Mapping[str, int]) -> dict[str, int]:
    """`also` holds those that the sheet has already."""
    attributes = {finding.attribute(table, name, also, "attributes"): value for name, value in given.items()}
    if len(attributes) < len(given):
        raise Malformed("invalid_field", "`attributes` names one attribute twice.", field="attributes")
    for needed in (BODY, MIND):
        if needed not in attributes and needed not in also:
            raise Malformed("missing_field", f"`attributes.{needed}` is required.", field=f"attributes.{needed}")
    return attributes


def require_distinct(skills: Mapping[str, int], traditions: tuple[Suit, ...]) -> None:
    if len(set(map(names.plain, skills))) < len(skills):
        raise Malformed("invalid_field", "`skills` names one skill twice.", field="skills")
    if len(set(traditions)) < len(traditions):
        raise Malformed("invalid_field", "`traditions` names one suit twice.", field="traditions")


def admit_create_character(table: ValoriaTable, command: CreateCharacter, asker: Asker) -> CreateCharacter:
    command = with_id(table, command, table.sheets, asker)
    require_unused(table.sheets, id_of(command))
    require_room(table.sheets)
    require_distinct(command.skills, command.traditions)
    owner = asker.owner_for(table, command.owner)
    usual_side = Side.PARTY if table.seats_player(owner) else Side.OTHERS
    if command.items or command.movement != USUAL_MOVEMENT or command.side not in (None, usual_side):
        asker.require_gm("set a new character's items, movement or side")
    command = replace(
        command,
        owner=owner,
        side=command.side or usual_side,
        attributes=admit_attributes(table, command.attributes, {}),
        items=_resolved(table, command.items),
    )
    if not asker.is_gm and (budget := table.content.budgets.get("player")):
        _require_within(budget, command)
    return command


def _require_within(budget: Budget, command: CreateCharacter) -> None:
    for what, numbers, points, highest in (
        ("attributes", command.attributes, budget.attribute_points, budget.highest_attribute),
        ("skills", command.skills, budget.skill_points, budget.highest_skill),
    ):
        if (spent := sum(numbers.values())) > points:
            raise Refusal("over_budget", f"{command.name} has {spent} points in {what}. A player may spend {points}.")
        for name, value in numbers.items():
            if value > highest:
                raise Refusal(
                    "over_budget", f"{command.name} has {value} in {name}. A player may start with {highest}."
                )


def create_character(table: ValoriaTable, command: CreateCharacter, context: Context[ValoriaTable]) -> Iterator[Event]:
    return _arrive(context, command, "character")


def admit_add_enemy(table: ValoriaTable, command: AddEnemy, asker: Asker) -> AddEnemy:
    entry = command.bestiary and names.find_id(table.content.bestiary, command.bestiary, "creature", "in the bestiary")
    command = replace(command, bestiary=entry)
    return admit_enemies(table, command, _enemy(table, command).name, table.sheets, asker)


def add_enemy(table: ValoriaTable, command: AddEnemy, context: Context[ValoriaTable]) -> Iterator[Event]:
    enemy = _enemy(table, command)
    group = arrivals(command, enemy.name)
    # Every id is checked before the first card is drawn.
    for id_, _ in group:
        require_unused(table.sheets, id_)
    for id_, name in group:
        yield from _arrive(context, replace(enemy, id=id_, name=name), "enemy")
        yield from decks.deal(context, id_)


def _enemy(table: ValoriaTable, command: AddEnemy) -> CreateCharacter:
    if command.bestiary is not None:
        usual = names.by_id(table.content.bestiary, command.bestiary, "creature")
        usual = bestiary.usable(table, usual) if table.rules_version >= 2 else _as_written(table, usual, command)
    elif command.name is not None:
        usual = Creature(name=command.name, attributes={})
    else:
        raise Malformed("missing_field", "Give `bestiary`, or a `name` and `attributes`.", field="name")
    skills, traditions = _or(command.skills, usual.skills), _or(command.traditions, usual.traditions)
    require_distinct(skills, traditions)
    return CreateCharacter(
        name=command.name or usual.name,
        attributes=usual.attributes | admit_attributes(table, command.attributes or {}, usual.attributes),
        skills=skills,
        traditions=traditions,
        side=Side.FOES,
        movement=_or(command.movement, usual.movement),
        items=usual.items if command.items is None else _resolved(table, command.items),
        description=usual.text,
    )


def _as_written(table: ValoriaTable, creature: Creature, command: AddEnemy) -> Creature:
    """The bestiary entry as it is written. Version 1 refuses one that lacks an attribute or names an unknown item."""
    items = _resolved(table, creature.items) if command.items is None else ()
    return replace(creature, attributes=admit_attributes(table, creature.attributes, {}), items=items)


def _resolved(table: ValoriaTable, items: tuple[str | Item, ...]) -> tuple[str | Item, ...]:
    return tuple([inventory.resolved(table, given) for given in items])


def _or(given: T | None, usual: T) -> T:
    return usual if given is None else given


def _arrive(context: Context[ValoriaTable], command: CreateCharacter, kind: Kind) -> Iterator[Event]:
    id_ = id_of(command)
    require_unused(context.now.sheets, id_)
    kit = inventory.kit(context, command.items)
    yield CharacterCreated(
        character=id_,
        kind=kind,
        name=command.name,
        description=command.description,
        owner=command.owner,
        side=command.side or Side.OTHERS,
        attributes=command.attributes,
        skills={name: dice for name, dice in command.skills.items() if dice},
        traditions=command.traditions,
        max_wounds=command.attributes[BODY] + WOUNDS_OVER_BODY,
        movement=command.movement,
        defence_skill=REFLEXES,
    )
    yield from (ItemGained(id_, held) for held in kit)


def admit_remove_character(table: ValoriaTable, command: RemoveCharacter, asker: Asker) -> RemoveCharacter:
    return replace(command, character=finding.character(table, command.character).id)


def remove_character(table: ValoriaTable, command: RemoveCharacter, context: Context[ValoriaTable]) -> Iterator[Event]:
    sheet = table.sheets.get(command.character)
    if sheet is None:
        raise Moot("already_gone", f'"{command.character}" is not in the game.')
    for spell in table.windows.values():
        if spell.character == sheet.id:
            yield from workings.settle(context, spell, "failed")
        elif sheet.id in spell.waiting:
            yield CounterPassed(spell.roll, sheet.id, spell.name)
    if table.fighting(sheet.id):
        yield from fights.leave_fight(context.now, LeaveFight(sheet.id), context)
    yield from turns.lapse_from(context.now, sheet.id)
    yield CharacterRemoved(sheet.id, sheet.name, command.reason)


RULES: tuple[Rule[ValoriaTable, Any], ...] = (
    Rule(CreateCharacter, admit_create_character, create_character),
    Rule(AddEnemy, admit_add_enemy, add_enemy, gm_only=True),
    Rule(RemoveCharacter, admit_remove_character, remove_character, gm_only=True),
)
