"""The GM calls for a roll and fixes its terms. It waits until it is made or waived."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from events.messages import Event
from events.valoria.calls import CallClosed, CallRoll, RollCalled, Waive
from projections.valoria.state import ValoriaTable
from service.rules.asking import Asker
from service.rules.calls import call_prompt, open_call, require_room_for_call
from service.rules.common import as_given
from service.rules.context import Context
from service.rules.ruleset import Rule
from service.rules.valoria import finding
from service.rules.valoria.mechanics import turns
from service.rules.valoria.mechanics.pools import admit_extra_skills

MOST_CALLS = 500


def admit_call_roll(table: ValoriaTable, command: CallRoll, asker: Asker) -> CallRoll:
    sheet = finding.character(table, command.character)
    turns.require_standing(sheet)
    require_room_for_call(table.calls, MOST_CALLS)
    skill = command.skill and finding.skill(table, sheet, command.skill)
    return replace(
        command,
        character=sheet.id,
        attribute=finding.attribute(table, command.attribute, sheet.attributes),
        skill=skill,
        extra_skills=admit_extra_skills(table, sheet, skill, command.extra_skills, asker),
    )


def call_roll(table: ValoriaTable, command: CallRoll, context: Context[ValoriaTable]) -> Iterator[Event]:
    yield RollCalled(
        prompt=call_prompt(context.number),
        character=finding.sheet_of(table, command.character).id,
        attribute=command.attribute,
        skill=command.skill,
        extra_skills=command.extra_skills,
        difficulty=command.difficulty,
        modifier=command.modifier,
        reason=command.reason,
    )


def waive(table: ValoriaTable, command: Waive, context: Context[ValoriaTable]) -> Iterator[Event]:
    call = open_call(table.calls, command.prompt)
    yield CallClosed(call.prompt, call.character, answered=False)


RULES: tuple[Rule[ValoriaTable, Any], ...] = (
    Rule(CallRoll, admit_call_roll, call_roll, gm_only=True),
    Rule(Waive, as_given, waive, gm_only=True),
)
