"""A GM's call binds whatever command makes that roll: a social roll, a cast or a wand, as much as a plain one."""

from collections.abc import Iterator

from events.messages import Event
from events.pools import Part
from events.refusals import Refusal
from events.valoria.calls import CallClosed, RollCalled
from events.valoria.rolls import Check
from events.valoria.sheets import Sheet
from projections.names import plain
from projections.valoria.state import ValoriaTable
from projections.valoria.wording import asked
from service.rules.asking import Asker
from service.rules.calls import call_answered, calls_on
from service.rules.valoria.mechanics.pools import skill_dice


def fits(call: RollCalled, attribute: str, skill: str | None) -> bool:
    """Adding a skill to the roll, or leaving one out, does not make it another roll."""
    return call.attribute == attribute and (not skill or not call.skill or plain(skill) == plain(call.skill))


def admit_call(
    table: ValoriaTable, command: Check, attribute: str, skill: str | None, asker: Asker
) -> RollCalled | None:
    """The call that this command's roll answers, if any."""
    if asker.vouched or (asker.amending and command.prompt is not None):
        # The player chose this action, so it stands even if a ruling has removed or changed the call.
        return call_of(table, command, attribute, skill)
    if command.prompt is None and table.rules_version < 2:
        return None
    waiting = calls_on(table.calls, command.character, command.prompt, public=True)
    call = call_answered(waiting, lambda one: fits(one, attribute, skill), overruling=False)
    if call is None and command.prompt is not None:
        raise Refusal(
            "called_otherwise", f"This is another roll. {asked(table.sheets[command.character].name, waiting[0])}"
        )
    return call


def call_of(table: ValoriaTable, command: Check, attribute: str, skill: str | None) -> RollCalled | None:
    """The call that a resolved command names, if it still asks for this roll."""
    call = table.calls.get(command.prompt or "")
    return call if call and call.character == command.character and fits(call, attribute, skill) else None


def difficulty(call: RollCalled | None, usual: int) -> int:
    """The call's difficulty. One that names no skill may be meant for another roll, so it can only make this harder."""
    if call is None:
        return usual
    return call.difficulty if call.skill else max(usual, call.difficulty)


def parts(call: RollCalled | None, sheet: Sheet, *skills: str | None) -> list[Part]:
    """What the call adds to a pool that already has these skills."""
    if call is None:
        return []
    counted = {plain(name) for name in skills if name}
    more = [name for name in (call.skill, *call.extra_skills) if name and plain(name) not in counted]
    modifier = [Part("modifier", call.modifier.name, call.modifier.dice)] if call.modifier else []
    return [*(Part("skill", name, skill_dice(sheet, name)) for name in more), *modifier]


def answer(call: RollCalled | None) -> Iterator[Event]:
    if call:
        yield CallClosed(call.prompt, call.character, answered=True)
