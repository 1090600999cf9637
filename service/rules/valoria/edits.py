"""The GM may set any number on a sheet. A player keeps up their own character's name, story and defence."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import asdict, replace

from events.messages import Event
from events.refusals import Malformed, Refusal
from events.valoria.content import BODY, HIGHEST_RATING
from events.valoria.edits import Adjustment, EditSheet, SheetEdited
from events.valoria.hands import DeckShuffled
from events.valoria.sheets import Sheet
from events.valoria.words import Condition, Side
from projections.names import plain
from projections.valoria.state import ValoriaTable
from service.rules.asking import Asker
from service.rules.context import Context
from service.rules.ruleset import Rule
from service.rules.valoria import finding
from service.rules.valoria.characters import admit_attributes, require_distinct
from service.rules.valoria.mechanics.harm import condition_at

PLAYERS_OWN = frozenset({"name", "description", "defence_skill", "away"})
WORDS = (*sorted(PLAYERS_OWN), "owner", "side", "traditions")
MOST_SKILLS = 100
HIGHEST_NUMBER = 10_000


def admit_edit_sheet(table: ValoriaTable, command: EditSheet, asker: Asker) -> EditSheet:
    sheet = finding.controlled(table, command.character, asker)
    named = {name for name, value in asdict(command).items() if value not in (None, {})} - {"character", "reason"}
    if not named:
        raise Malformed("missing_field", "Name something on the sheet to change.", field="character")
    if gms := sorted(named - PLAYERS_OWN):
        asker.require_gm(f"change a sheet's `{gms[0]}`")
    require_distinct(command.skills, command.traditions or ())
    adjust = command.adjust and replace(
        command.adjust,
        attributes=admit_attributes(table, command.adjust.attributes, sheet.attributes),
        skills={finding.skill(table, sheet, name): dice for name, dice in command.adjust.skills.items()},
    )
    # A bystander who is handed to a player joins the party.
    adopted = sheet.side is Side.OTHERS and table.seats_player(command.owner)
    command = replace(
        command,
        character=sheet.id,
        side=command.side or (Side.PARTY if adopted else None),
        owner=command.owner and asker.owner_for(table, command.owner),
        attributes=admit_attributes(table, command.attributes, sheet.attributes),
        skills={_spelling(sheet.skills, name): dice for name, dice in command.skills.items()},
        defence_skill=command.defence_skill and _admit_defence(table, sheet, command, command.defence_skill, asker),
        adjust=adjust,
    )
    if len(_skills(sheet, command)) > MOST_SKILLS:
        raise Refusal("too_many_skills", f"A sheet holds at most {MOST_SKILLS} skills.")
    return command


def _admit_defence(table: ValoriaTable, sheet: Sheet, command: EditSheet, asked: str, asker: Asker) -> str:
    skill = finding.skill(table, sheet, asked, command.skills)
    if not any(entry.defensive and plain(entry.name) == plain(skill) for entry in table.content.skills.values()):
        asker.require_gm(f"let {sheet.name} defend with {skill}")
    return skill


def edit_sheet(table: ValoriaTable, command: EditSheet, context: Context[ValoriaTable]) -> Iterator[Event]:
    sheet, adjust = finding.sheet_of(table, command.character), command.adjust or Adjustment()
    attributes = sheet.attributes | command.attributes
    for name, difference in adjust.attributes.items():
        attributes[name] = _within(attributes.get(name, 1) + difference, 1, HIGHEST_RATING)
    # The maximum follows Body, and keeps whatever the GM has added to it.
    max_wounds = command.max_wounds or sheet.max_wounds + attributes[BODY] - sheet.attributes[BODY]
    max_wounds = _within(max_wounds + adjust.max_wounds, 1, HIGHEST_NUMBER)
    wounds = _within((sheet.wounds if command.wounds is None else command.wounds) + adjust.wounds, 0, max_wounds)
    movement = sheet.movement if command.movement is None else command.movement
    dead = sheet.condition is Condition.DEAD if command.dead is None else command.dead
    edited = replace(
        sheet,
        attributes=attributes,
        skills=_skills(sheet, command),
        max_wounds=max_wounds,
        wounds=wounds,
        condition=condition_at(wounds, max_wounds, dead=dead),
        movement=_within(movement + adjust.movement, 0, HIGHEST_NUMBER),
        **{name: value for name in WORDS if (value := getattr(command, name)) is not None},
    )
    changes = {name: value for name, value in asdict(edited).items() if value != getattr(sheet, name)}
    yield SheetEdited(character=sheet.id, reason=command.reason, **changes)
    if sheet.traditions and not edited.traditions:
        yield DeckShuffled(sheet.id)


def _skills(sheet: Sheet, command: EditSheet) -> dict[str, int]:
    skills = sheet.skills | {_spelling(sheet.skills, name): dice for name, dice in command.skills.items()}
    for asked, difference in (command.adjust or Adjustment()).skills.items():
        name = _spelling(skills, asked)
        skills[name] = _within(skills.get(name, 0) + difference, 0, HIGHEST_RATING)
    return {name: dice for name, dice in skills.items() if dice}


def _spelling(skills: Mapping[str, int], asked: str) -> str:
    return next((name for name in skills if plain(name) == plain(asked)), asked)


def _within(value: int, lowest: int, highest: int) -> int:
    return max(lowest, min(highest, value))


RULES: tuple[Rule[ValoriaTable, Any], ...] = (Rule(EditSheet, admit_edit_sheet, edit_sheet),)
