"""Choose an approach and roll Mind + a social skill. A hard bargain takes several passed rolls."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict, replace

from events.messages import Event
from events.refusals import Moot, Refusal
from events.valoria.calls import RollCalled
from events.valoria.rolls import RollKind
from events.valoria.social import (
    Approached,
    EditNegotiation,
    EndNegotiation,
    Negotiation,
    NegotiationChanged,
    NegotiationEnded,
    NegotiationStarted,
    Persuade,
    StartNegotiation,
)
from projections import names
from projections.valoria.state import ValoriaTable
from service.rules.asking import Asker, require_unused
from service.rules.context import Context
from service.rules.previews import Preview
from service.rules.ruleset import Rule
from service.rules.valoria import finding
from service.rules.valoria.mechanics import binding, pools, turns
from service.rules.valoria.mechanics.pools import admit_extra_skills, admit_modifier

MOST_NEGOTIATIONS = 50


def admit_persuade(table: ValoriaTable, command: Persuade, asker: Asker) -> Persuade:
    sheet = finding.controlled(table, command.character, asker)
    turns.require_effort(table, sheet, asker, "action")
    admit_modifier(command.modifier, asker)
    if command.skill:
        skill: str | None = finding.skill(table, sheet, command.skill)
    else:
        skill = finding.skill_names(table, sheet).get(names.plain(command.approach))
    # A ruling may have decided the negotiation sooner, which `persuade` takes in its stride.
    if command.negotiation is not None and not asker.vouched:
        command = replace(command, negotiation=_find(table, command.negotiation).id)
    command = replace(
        command,
        character=sheet.id,
        attribute=finding.attribute(table, command.attribute, sheet.attributes),
        skill=skill,
        extra_skills=admit_extra_skills(table, sheet, skill, command.extra_skills, asker),
        overrules=False,
    )
    call = binding.admit_call(table, command, command.attribute, skill, asker)
    command = replace(command, prompt=call and call.prompt)
    difficulty = _difficulty(table, command)
    if call and asker.amending and command.difficulty != difficulty:
        return replace(command, overrules=True)
    return replace(command, difficulty=difficulty)


def forecast_persuade(table: ValoriaTable, command: Persuade, asker: Asker) -> Preview:
    return pools.forecast_check(_throw(table, command), _difficulty(table, command))


def persuade(table: ValoriaTable, command: Persuade, context: Context[ValoriaTable]) -> Iterator[Event]:
    sheet = finding.sheet_of(table, command.character)
    # A ruling may have decided the negotiation sooner. The roll was still made, and stands on its own.
    talks = table.negotiations.get(command.negotiation or "")
    yield from turns.spend(context, sheet.id, "action")
    yield Approached(sheet.id, command.approach)
    outcome = yield from pools.check(context, _throw(context.now, command), _difficulty(table, command), command.dice)
    yield from binding.answer(_call(table, command))
    if talks:
        passed = outcome.passed
        yield from _stand_at(replace(talks, passes=talks.passes + passed, failures=talks.failures + (not passed)))


def admit_start_negotiation(table: ValoriaTable, command: StartNegotiation, asker: Asker) -> StartNegotiation:
    if len(table.negotiations) >= MOST_NEGOTIATIONS:
        raise Refusal("too_many_negotiations", f"{MOST_NEGOTIATIONS} negotiations are under way. End one first.")
    return command


def start_negotiation(
    table: ValoriaTable, command: StartNegotiation, context: Context[ValoriaTable]
) -> Iterator[Event]:
    id_ = command.id or f"{context.number}.negotiation"
    require_unused(table.negotiations, id_, "negotiation")
    yield NegotiationStarted(Negotiation(**asdict(replace(command, id=id_))))


def admit_edit_negotiation(table: ValoriaTable, command: EditNegotiation, asker: Asker) -> EditNegotiation:
    return replace(command, negotiation=_find(table, command.negotiation).id)


def edit_negotiation(table: ValoriaTable, command: EditNegotiation, context: Context[ValoriaTable]) -> Iterator[Event]:
    numbers = {name: value for name, value in asdict(command).items() if isinstance(value, int)}
    yield from _stand_at(replace(_open(table, command.negotiation), **numbers), command.reason)


def admit_end_negotiation(table: ValoriaTable, command: EndNegotiation, asker: Asker) -> EndNegotiation:
    return replace(command, negotiation=_find(table, command.negotiation).id)


def end_negotiation(table: ValoriaTable, command: EndNegotiation, context: Context[ValoriaTable]) -> Iterator[Event]:
    talks = _open(table, command.negotiation)
    yield NegotiationEnded(talks.id, talks.name, "dropped", command.reason)


def _stand_at(talks: Negotiation, reason: str | None = None) -> Iterator[Event]:
    yield NegotiationChanged(talks, reason)
    if talks.passes >= talks.passes_needed:
        yield NegotiationEnded(talks.id, talks.name, "won")
    elif talks.failure_limit and talks.failures >= talks.failure_limit:
        yield NegotiationEnded(talks.id, talks.name, "lost")


def _find(table: ValoriaTable, asked: str) -> Negotiation:
    return names.find(table.negotiations, asked, "negotiation", "under way")


def _open(table: ValoriaTable, id_: str) -> Negotiation:
    if id_ not in table.negotiations:
        raise Moot("negotiation_over", "That negotiation is no longer under way.")
    return table.negotiations[id_]


def _call(table: ValoriaTable, command: Persuade) -> RollCalled | None:
    return binding.call_of(table, command, command.attribute, command.skill)


def _difficulty(table: ValoriaTable, command: Persuade) -> int:
    if command.overrules:
        return command.difficulty
    call = _call(table, command)
    if talks := table.negotiations.get(command.negotiation or ""):
        return binding.difficulty(call, talks.difficulty)
    return (call or command).difficulty


def _throw(table: ValoriaTable, command: Persuade) -> pools.Throw:
    sheet, skills = table.sheets[command.character], (command.skill, *command.extra_skills)
    called = binding.parts(_call(table, command), sheet, *skills)
    return pools.gather(sheet, RollKind.SOCIAL, command.attribute, skills, command.modifier, called)


RULES: tuple[Rule[ValoriaTable, Any], ...] = (
    Rule(Persuade, admit_persuade, persuade, forecast_persuade),
    Rule(StartNegotiation, admit_start_negotiation, start_negotiation, gm_only=True),
    Rule(EditNegotiation, admit_edit_negotiation, edit_negotiation, gm_only=True),
    Rule(EndNegotiation, admit_end_negotiation, end_negotiation, gm_only=True),
)
