"""Anyone may take Wounds outright, and the GM may heal them."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from events.messages import Event
from events.refusals import Refusal
from events.valoria.words import Condition
from events.valoria.wounds import Heal, TakeWounds
from projections.valoria.state import ValoriaTable
from service.rules.asking import Asker
from service.rules.context import Context
from service.rules.ruleset import Rule
from service.rules.valoria import finding
from service.rules.valoria.mechanics.harm import mend, wound


def admit_take_wounds(table: ValoriaTable, command: TakeWounds, asker: Asker) -> TakeWounds:
    return replace(command, character=finding.controlled(table, command.character, asker).id)


def take_wounds(table: ValoriaTable, command: TakeWounds, context: Context[ValoriaTable]) -> Iterator[Event]:
    yield wound(finding.sheet_of(table, command.character), command.amount, "declared", reason=command.reason)


def admit_heal(table: ValoriaTable, command: Heal, asker: Asker) -> Heal:
    sheet = finding.character(table, command.character)
    if sheet.condition is Condition.DEAD:
        raise Refusal("dead", f"{sheet.name} is dead, and past healing. `edit_sheet` can take that back.")
    return replace(command, character=sheet.id)


def heal(table: ValoriaTable, command: Heal, context: Context[ValoriaTable]) -> Iterator[Event]:
    yield mend(finding.sheet_of(table, command.character), command.amount, "declared", command.reason)


RULES: tuple[Rule[ValoriaTable, Any], ...] = (
    Rule(TakeWounds, admit_take_wounds, take_wounds),
    Rule(Heal, admit_heal, heal, gm_only=True),
)
