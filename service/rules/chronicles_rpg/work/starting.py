"""A Sustained Action rolls its length first. Once that much time is served it mends, makes or simply finishes."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicles_rpg.sheets import Group, Sheet, Work
from events.chronicles_rpg.words import BODY, TALENTS_IN, Category, GroupKind, Purpose, Stage, Talent, TimeType
from events.chronicles_rpg.work import StartWork
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicles_rpg.mechanics.groups import dice_for
from projections.chronicles_rpg.mechanics.resources import MINUTES_IN
from projections.chronicles_rpg.state import RpgTable
from service.rules.asking import Asker
from service.rules.chronicles_rpg.finding import controlled, find_group, missing_field
from service.rules.chronicles_rpg.mechanics.acting import (
    UNPLAYED,
    Plan,
    action_of,
    admit_means,
    attempt_of,
    carry_out,
    foresee,
)
from service.rules.chronicles_rpg.mechanics.choosing import group_of, opening_side
from service.rules.chronicles_rpg.mechanics.timing import admit_timing, catch_up
from service.rules.chronicles_rpg.spotlight import Cost
from service.rules.context import Context
from service.rules.previews import Preview
from service.rules.ruleset import Rule

RUSH_SEAL = 10
BOOST = Cost(1, Stage.CHAPTER)
MOST_WORKS = 50
_MADE = {Purpose.IMPACT: GroupKind.IMPACT, Purpose.TECHNIQUE: GroupKind.TECHNIQUE}


def admit_start_work(table: RpgTable, command: StartWork, asker: Asker) -> StartWork:
    sheet = controlled(table, command.character, asker)
    command = admit_timing(table, sheet, replace(command, character=sheet.id), asker)
    command = admit_means(table, sheet, command, asker, Talent.ESSENCE if command.purpose is Purpose.CRISIS else None)
    if len(sheet.works) >= MOST_WORKS:
        raise Refusal("too_much_work", f"{sheet.name} has {MOST_WORKS} Sustained Actions. Abandon one first.")
    if command.purpose in (Purpose.RECOVERY, Purpose.CRISIS):
        time = (
            _crisis_time(sheet, command) if command.purpose is Purpose.CRISIS else _recovery_time(table, sheet, command)
        )
        if command.time not in (None, time):
            asker.require_gm("change how long recovery takes")
        return replace(command, time=command.time or time)
    if command.time is None:
        raise missing_field("time", "the Time Type that the Narrator has set for this work")
    if command.time not in MINUTES_IN:
        # Any other time passes only when the Narrator records it.
        asker.require_gm(f"set work that takes only {command.time.title()}")
    return _admit_making(sheet, command) if command.purpose in _MADE else command


def _require_need(sheet: Sheet, command: StartWork) -> None:
    if command.purpose is Purpose.CRISIS and not sheet.crisis:
        raise Moot("not_in_crisis", f"{sheet.name} is not in Crisis.")
    hurt = (sheet.groups[talent].harm for talent in _mended_by(command.talent) if talent in sheet.groups)
    if command.purpose is Purpose.RECOVERY and not any(hurt):
        raise Moot("no_harm", f"{sheet.name} has no such Harm to recover from.")


def _crisis_time(sheet: Sheet, command: StartWork) -> TimeType:
    _require_need(sheet, command)
    if command.talent is not Talent.ESSENCE:
        raise Refusal("wrong_talent", "The way out of a Crisis is Essence.")
    return TimeType.DAYS


def _mended_by(talent: Talent | None) -> tuple[Talent, ...]:
    kinds = (BODY, TALENTS_IN[Category.SPIRIT], (Talent.ESSENCE,))
    return next((talents for talents in kinds if talent in talents), ())


def _recovery_time(table: RpgTable, sheet: Sheet, command: StartWork) -> TimeType:
    talents = _mended_by(command.talent)
    if not talents or not set(command.heals) <= set(talents):
        raise Refusal("wrong_talent", "Recovery rolls Body, Spirit or Essence, and heals only the one that it rolls.")
    _require_need(sheet, command)
    worst = max(sheet.groups[talent].harm for talent in talents)
    reached = [severity for severity in table.content.severities.values() if severity.harm <= worst]
    return max(reached, key=lambda severity: severity.harm).time if reached else TimeType.MINUTES


def _admit_making(sheet: Sheet, command: StartWork) -> StartWork:
    if command.purpose is Purpose.TECHNIQUE and command.talent is None:
        raise Refusal("wrong_talent", "A Technique is made with a Talent.")
    if command.impact is None or (command.name and command.impact not in sheet.groups):
        if command.name is None:
            raise missing_field("name", "what is being made")
        return command
    id_ = find_group(sheet, command.impact)
    group = sheet.groups[id_]
    if group.kind is not _MADE[command.purpose] or group.stands_for not in (None, command.talent):
        raise Refusal("cannot_enlarge", f"{group.name} is no {command.purpose.title()} that this work can enlarge.")
    if group.dice >= dice_for(sheet, group_of(command), command.tier, None):
        raise Refusal("impact_full", f"{group.name} already has as many dice as the group that would enlarge it.")
    return replace(command, impact=id_, name=group.name)


def _plan_work(table: RpgTable, command: StartWork, number: int = UNPLAYED) -> Plan:
    sheet = table.sheet(command.character)
    attempt = attempt_of(sheet, command, improvised=command.improvised, short=True)
    usual = {Purpose.RECOVERY: "recovery", Purpose.CRISIS: "the way out of Crisis"}.get(command.purpose, "a task")
    work = Work(name=command.name or usual, purpose=command.purpose, time=command.time or TimeType.HOURS)
    if command.purpose is Purpose.RECOVERY and sheet.groups[attempt.group].kind is GroupKind.TALENT:
        work = replace(work, heals=command.heals, mends=_mended_by(command.talent))
    elif command.purpose in _MADE:
        makes = Group(
            name=work.name,
            kind=_MADE[command.purpose],
            dice=max(1, dice_for(sheet, attempt.group, attempt.tier, None)),
            tags=command.tags or sheet.groups[attempt.group].tags,
            potency=attempt.potency,
            tier=attempt.tier,
            stands_for=command.talent if command.purpose is Purpose.TECHNIQUE else None,
        )
        work = replace(work, impact=command.impact or f"{number}.impact", makes=makes)
    return Plan(action_of(table, number, command, "short", (opening_side(sheet),), work=work), attempt)


def start_work(table: RpgTable, command: StartWork, context: Context[RpgTable]) -> Iterator[Event]:
    if not context.events:
        # Checked only if no default was taken in this act, since those may have drawn dice and nothing is refused then.
        _require_need(table.sheet(command.character), command)
    yield from catch_up(context, command.character, command.timing)
    yield from carry_out(context, command, _plan_work(context.now, command, context.number))


def forecast_work(table: RpgTable, command: StartWork, asker: Asker) -> Preview:
    return foresee(table, _plan_work(table, command))


RULES = (Rule(StartWork, admit_start_work, start_work, forecast_work),)
