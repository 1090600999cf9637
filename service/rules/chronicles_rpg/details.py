"""A Detail stands from the Narrator's approval until they revoke it, or its author rewords it."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicles_rpg.details import DetailChanged, JudgeDetail, ProposeDetail
from events.chronicles_rpg.sheets import Detail, Sheet
from events.chronicles_rpg.words import Approval
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicles_rpg.state import RpgTable
from service.rules.asking import Asker
from service.rules.chronicles_rpg.finding import controlled
from service.rules.context import Context
from service.rules.ruleset import Rule

MOST_DETAILS = 200
_FOLLOWS = {
    Approval.APPROVED: (Approval.PROPOSED, Approval.REJECTED, Approval.REVOKED),
    Approval.REJECTED: (Approval.PROPOSED,),
    Approval.REVOKED: (Approval.APPROVED,),
}


def admit_propose_detail(table: RpgTable, command: ProposeDetail, asker: Asker) -> ProposeDetail:
    sheet = controlled(table, command.character, asker)
    if command.id not in sheet.details and len(sheet.details) >= MOST_DETAILS:
        raise Refusal("too_many_details", f"A sheet holds at most {MOST_DETAILS} Details. Reword an old one.")
    return replace(command, character=sheet.id)


def propose_detail(table: RpgTable, command: ProposeDetail, context: Context[RpgTable]) -> Iterator[Event]:
    yield DetailChanged(table.sheet(command.character).id, command.id, Detail(command.creation, command.text))


def _detail(sheet: Sheet, id_: str) -> Detail:
    if id_ not in sheet.details:
        raise Moot("no_such_detail", f'{sheet.name} has no Detail "{id_}".')
    return sheet.details[id_]


def admit_judge_detail(table: RpgTable, command: JudgeDetail, asker: Asker) -> JudgeDetail:
    sheet = table.named(command.character)
    status = _detail(sheet, command.detail).status
    if status not in _FOLLOWS.get(command.status, ()):
        raise Refusal("cannot_judge", f"A Detail that is {status} cannot be {command.status}.")
    return replace(command, character=sheet.id)


def judge_detail(table: RpgTable, command: JudgeDetail, context: Context[RpgTable]) -> Iterator[Event]:
    detail = _detail(table.sheet(command.character), command.detail)
    yield DetailChanged(command.character, command.detail, replace(detail, status=command.status))


RULES = (
    Rule(ProposeDetail, admit_propose_detail, propose_detail),
    Rule(JudgeDetail, admit_judge_detail, judge_detail, gm_only=True),
)
