"""Roll an attribute and a skill, and count successes against a difficulty."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from events.common import Revealed
from events.messages import Event
from events.pools import Modifier
from events.refusals import Malformed, Moot, Refusal
from events.valoria.effects import EffectEnded
from events.valoria.rolls import CallClosed, CallRoll, Roll, RollCalled, RollKind, Waive
from events.words import Visibility
from projections.valoria.state import Sheet, ValoriaTable
from service.rules.asking import Asker
from service.rules.context import Context
from service.rules.previews import Preview
from service.rules.valoria import finding
from service.rules.valoria.mechanics import pools, turns

MOST_CALLS = 500


def admit_modifier(modifier: Modifier | None, asker: Asker) -> None:
    if modifier and modifier.dice > 0:
        asker.require_gm("add dice to a roll")


def admit_extra_skills(
    table: ValoriaTable, sheet: Sheet, skill: str | None, extra: Iterable[str], asker: Asker
) -> tuple[str, ...]:
    skills = tuple([finding.skill(table, sheet, name) for name in extra])
    if skills:
        asker.require_gm("allow more than one skill on a roll")
    if len({skill, *skills}) <= len(skills):
        raise Malformed("invalid_field", "A skill counts once on a roll.", field="extra_skills")
    return skills


def admit_roll(table: ValoriaTable, command: Roll, asker: Asker) -> Roll:
    sheet = finding.controlled(table, command.character, asker)
    turns.require_standing(sheet)
    public = command.visibility is Visibility.PUBLIC
    command, call = replace(command, overrules=False), None
    if command.prompt is not None:
        call = _call(table, command.prompt)
        if call.character != sheet.id:
            raise Refusal("not_your_prompt", f"That roll was not asked of {sheet.name}.")
        if not public:
            raise Refusal("not_in_secret", "A roll that the GM called for is made in the open.")
        if not asker.amending:
            return _as_called(command, call)
    attribute = finding.attribute(table, command.attribute, sheet.attributes)
    skill = command.skill and finding.skill(table, sheet, command.skill)
    if public and call is None:
        calls = (one for one in table.calls.values() if (one.character, one.attribute) == (sheet.id, attribute))
        call = next((one for one in calls if skill in (None, one.skill)), None)
    if call and not asker.amending:
        return _as_called(command, call)
    admit_modifier(command.modifier, asker)
    extra = admit_extra_skills(table, sheet, skill, command.extra_skills, asker)
    command = replace(command, character=sheet.id, attribute=attribute, skill=skill, extra_skills=extra)
    if call:
        command = replace(command, prompt=call.prompt)
        return replace(command, overrules=command != _as_called(command, call))
    # A secret roll may leave no trace, so it can neither wait for a turn nor use one.
    if public:
        turns.require_effort(table, sheet, asker, "action")
    return command


def forecast_roll(table: ValoriaTable, command: Roll, asker: Asker) -> Preview:
    return pools.forecast_check(_throw(table, command), command.difficulty)


def roll(table: ValoriaTable, command: Roll, context: Context[ValoriaTable]) -> Iterator[Event]:
    finding.sheet_of(table, command.character)
    if command.prompt is not None:
        # A ruling may have corrected the call since it was answered.
        call = _call(table, command.prompt)
        if call.character != command.character:
            raise Moot("not_your_prompt", "That roll is now asked of someone else.")
        command = command if command.overrules else _as_called(command, call)
        yield CallClosed(call.prompt, call.character, answered=True)
    elif command.visibility is Visibility.PUBLIC:
        yield from turns.spend(context, command.character, "action")
    yield from pools.check(context, _throw(context.now, command), command.difficulty, command.dice)


def reveal(table: ValoriaTable, revealed: Revealed) -> Iterator[Event]:
    """A secret roll uses up its help and hexes once it is shown, if they are still there."""
    for event in revealed.events:
        if isinstance(event, EffectEnded) and (sheet := table.sheets.get(event.character)):
            yield from (event for effect in sheet.effects if effect.id == event.effect)


def admit_call_roll(table: ValoriaTable, command: CallRoll, asker: Asker) -> CallRoll:
    sheet = finding.character(table, command.character)
    turns.require_standing(sheet)
    if len(table.calls) >= MOST_CALLS:
        raise Refusal("too_many_calls", f"{MOST_CALLS} rolls are already waiting. Waive some first.")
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
        prompt=f"{context.number}.roll",
        character=finding.sheet_of(table, command.character).id,
        attribute=command.attribute,
        skill=command.skill,
        extra_skills=command.extra_skills,
        difficulty=command.difficulty,
        modifier=command.modifier,
        reason=command.reason,
    )


def waive(table: ValoriaTable, command: Waive, context: Context[ValoriaTable]) -> Iterator[Event]:
    call = _call(table, command.prompt)
    yield CallClosed(call.prompt, call.character, answered=False)


def _call(table: ValoriaTable, prompt: str) -> RollCalled:
    if prompt not in table.calls:
        raise Moot("no_such_prompt", f'No roll is waiting under "{prompt}".')
    return table.calls[prompt]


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
