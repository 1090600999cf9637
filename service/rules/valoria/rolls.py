"""Roll an attribute and a skill, and count successes against a difficulty."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from events.common import Revealed
from events.messages import Event
from events.valoria.calls import CallClosed, RollCalled
from events.valoria.effects import EffectEnded
from events.valoria.rolls import Roll, RollKind
from events.words import Visibility
from projections.valoria.state import ValoriaTable
from service.rules.asking import Asker
from service.rules.calls import call_answered, calls_on, may_overrule, open_call
from service.rules.context import Context
from service.rules.previews import Preview
from service.rules.ruleset import Rule
from service.rules.valoria import finding
from service.rules.valoria.mechanics import binding, pools, turns
from service.rules.valoria.mechanics.pools import admit_extra_skills, admit_modifier


def admit_roll(table: ValoriaTable, command: Roll, asker: Asker) -> Roll:
    sheet = finding.controlled(table, command.character, asker)
    turns.require_standing(sheet)
    public = command.visibility is Visibility.PUBLIC
    waiting = calls_on(table.calls, sheet.id, command.prompt, public=public)
    overruling = may_overrule(asker, command.overrules)
    command = replace(command, overrules=False)
    if command.prompt is not None and not overruling:
        return _as_called(command, waiting[0])
    attribute = finding.attribute(table, command.attribute, sheet.attributes)
    skill = command.skill and finding.skill(table, sheet, command.skill)
    if table.rules_version < 2 and command.prompt is None:
        # In version 1, naming a skill slips past a call that names none.
        waiting = [one for one in waiting if skill in (None, one.skill)]
    call = call_answered(waiting, lambda one: binding.fits(one, attribute, skill), overruling=bool(command.prompt))
    if call and not overruling:
        return _as_called(command, call)
    admit_modifier(command.modifier, asker)
    extra = admit_extra_skills(table, sheet, skill, command.extra_skills, asker)
    command = replace(command, character=sheet.id, attribute=attribute, skill=skill, extra_skills=extra)
    if call:
        command = replace(command, prompt=call.prompt)
        return replace(command, overrules=command != _as_called(command, call))
    # A secret roll must not change the public state, so it neither waits for a turn nor uses one.
    if public:
        turns.require_effort(table, sheet, asker, "action")
    return command


def forecast_roll(table: ValoriaTable, command: Roll, asker: Asker) -> Preview:
    return pools.forecast_check(_throw(table, command), command.difficulty)


def roll(table: ValoriaTable, command: Roll, context: Context[ValoriaTable]) -> Iterator[Event]:
    finding.sheet_of(table, command.character)
    if command.prompt is not None:
        # A ruling may have corrected the call since it was answered.
        call = open_call(table.calls, command.prompt, command.character)
        command = command if command.overrules else _as_called(command, call)
        yield CallClosed(call.prompt, call.character, answered=True)
    elif command.visibility is Visibility.PUBLIC:
        yield from turns.spend(context, command.character, "action")
    throw = _throw(context.now, command)
    if command.visibility is not Visibility.PUBLIC and table.rules_version >= 2 and table.seats_player(context.member):
        # A secret roll takes no action, so a player could otherwise shed a hex for nothing by revealing one.
        throw = throw._replace(uses=tuple([effect for effect in throw.uses if effect.amount >= 0]))
    yield from pools.check(context, throw, command.difficulty, command.dice)


def reveal(table: ValoriaTable, revealed: Revealed) -> Iterator[Event]:
    """A secret roll uses up its help and hexes once it is shown, if they are still there."""
    for event in revealed.events:
        if isinstance(event, EffectEnded) and (sheet := table.sheets.get(event.character)):
            yield from (event for effect in sheet.effects if effect.id == event.effect)


def _as_called(command: Roll, call: RollCalled) -> Roll:
    return replace(
        command,
        prompt=call.prompt,
        character=call.character,
        attribute=call.attribute,
        skill=call.skill,
        extra_skills=call.extra_skills,
        difficulty=call.difficulty,
        modifier=call.modifier,
    )


def _throw(table: ValoriaTable, command: Roll) -> pools.Throw:
    skills = (command.skill, *command.extra_skills)
    return pools.gather(table.sheets[command.character], RollKind.CHECK, command.attribute, skills, command.modifier)


RULES: tuple[Rule[ValoriaTable, Any], ...] = (Rule(Roll, admit_roll, roll, forecast_roll),)
