"""Serving the time of a Sustained Action, and what comes of finishing it."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicles_rpg.actions import Locked
from events.chronicles_rpg.harm import CrisisEnded, Healed
from events.chronicles_rpg.sheets import Sheet, Work
from events.chronicles_rpg.words import MOST_DICE, Purpose, Talent, TimeType, Timing
from events.chronicles_rpg.work import BoostImpact, EditWork, ImpactGrew, RushWork, WorkChanged, WorkEnded, WorkOn
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicles_rpg.mechanics.groups import whole
from projections.chronicles_rpg.mechanics.resources import MINUTES_IN, time_owed
from projections.chronicles_rpg.state import RpgTable
from projections.names import find_id
from projections.prose import listed
from service.rules.asking import Asker
from service.rules.chronicles_rpg.finding import bad_field, controlled, legend_of, missing_field
from service.rules.chronicles_rpg.mechanics.acting import action_taken
from service.rules.chronicles_rpg.mechanics.timing import begins_early, catch_up, require_free, require_timing
from service.rules.chronicles_rpg.spotlight import (
    paid,
    require_available,
    require_payable,
    resize_seal,
    seal_holder,
    sealed,
)
from service.rules.chronicles_rpg.work.starting import BOOST, RUSH_SEAL
from service.rules.context import Context
from service.rules.ruleset import Rule


def _find_work(sheet: Sheet, asked: str | None) -> str:
    if asked is None and len(sheet.works) > 1:
        raise missing_field("work", f"{sheet.name} has {listed(sheet.works)}")
    if not sheet.works:
        raise Moot("no_work", f"{sheet.name} has no Sustained Action under way.")
    return find_id(sheet.works, asked or next(iter(sheet.works)), "Sustained Action", f"of {sheet.name}'s")


def _work(sheet: Sheet, id_: str | None) -> tuple[str, Work]:
    if id_ is None or id_ not in sheet.works:
        raise Moot("no_work", f"{sheet.name} has no such Sustained Action under way.")
    return id_, sheet.works[id_]


def admit_work_on(table: RpgTable, command: WorkOn, asker: Asker) -> WorkOn:
    sheet = controlled(table, command.character, asker)
    id_, work = _work(sheet, _find_work(sheet, command.work))
    if work.time in MINUTES_IN:
        asker.require_gm("record the passing of time")
        if command.time is not None and command.time not in MINUTES_IN:
            raise bad_field("time", f"This work is measured in {work.time.title()}, not {command.time.title()}.")
        return WorkOn(sheet.id, id_, command.amount, command.time or work.time)
    if command.amount not in (None, 1) or command.time not in (None, work.time):
        raise bad_field("amount", f"{work.time.title()} are given one at a time.")
    require_timing(table, sheet, Timing.ORDINARY, asker)
    require_free(table, sheet, asker)
    if work.time is TimeType.MOMENTS and sheet.lag and not begins_early(table, sheet, asker):
        raise Refusal("moment_begun", f"{sheet.name} has already used part of this Moment.")
    return WorkOn(sheet.id, id_, 1, work.time)


def work_on(table: RpgTable, command: WorkOn, context: Context[RpgTable]) -> Iterator[Event]:
    if command.time not in MINUTES_IN:
        yield from catch_up(context, command.character)
    sheet = context.now.sheet(command.character)
    id_, work = _work(sheet, command.work)
    served = 1
    if work.time in MINUTES_IN:
        served = command.amount * MINUTES_IN.get(command.time or work.time, 0) if command.amount else time_owed(work)
    else:
        yield action_taken(sheet, Timing.ORDINARY)
    yield from _advance(context, sheet.id, id_, replace(work, served=work.served + served))
    if work.time is TimeType.MOMENTS:
        yield Locked(sheet.id)


def _advance(context: Context[RpgTable], character: str, id_: str, work: Work) -> Iterator[Event]:
    if time_owed(work):
        yield WorkChanged(character, id_, work)
    elif not work.rushed:
        yield WorkEnded(character, id_, work.name, "finished")
        yield from _fruits(context.now.sheets[character], work)
    elif owner := seal_holder(context.now, id_):
        yield from resize_seal(context, owner, id_, 0)
    else:
        yield WorkEnded(character, id_, work.name, "served")


def _fruits(sheet: Sheet, work: Work) -> Iterator[Event]:
    if work.purpose is Purpose.CRISIS and sheet.crisis:
        yield CrisisEnded(sheet.id)
    elif work.mends and (healed := _healing(sheet, work)):
        yield Healed(sheet.id, healed)
    elif work.makes and work.impact:
        group = sheet.groups.get(work.impact, replace(work.makes, dice=0))
        if group.kind is work.makes.kind and group.dice < work.makes.dice:
            dice = group.dice + 1
            yield ImpactGrew(sheet.id, work.impact, replace(group, dice=dice), boostable=dice < work.makes.dice)


def _healing(sheet: Sheet, work: Work) -> dict[str, int]:
    """Each point goes to the next Talent that the player listed and that needs it, else to the worst hurt."""
    harm = {talent.value: sheet.groups[talent].harm for talent in work.mends}
    wishes, healed = iter(work.heals), Counter[str]()
    for _ in range(min(whole(sheet.groups[Talent.ESSENCE]), sum(harm.values()))):
        talent = next((wish.value for wish in wishes if harm.get(wish)), None) or max(harm, key=harm.__getitem__)
        harm[talent] -= 1
        healed[talent] += 1
    return dict(healed)


def admit_rush_work(table: RpgTable, command: RushWork, asker: Asker) -> RushWork:
    sheet = controlled(table, command.character, asker)
    command = RushWork(sheet.id, _find_work(sheet, command.work))
    _unrushed(sheet, command)
    require_available(table, legend_of(sheet), RUSH_SEAL)
    return command


def _unrushed(sheet: Sheet, command: RushWork) -> tuple[str, Work]:
    id_, work = _work(sheet, command.work)
    if work.rushed:
        raise Moot("already_finished", f"{sheet.name} has finished that, and owes only its time.")
    return id_, work


def rush_work(table: RpgTable, command: RushWork, context: Context[RpgTable]) -> Iterator[Event]:
    sheet = table.sheet(command.character)
    id_, work = _unrushed(sheet, command)
    yield sealed(sheet, id_, RUSH_SEAL, f"Finishing {work.name} at once")
    yield from _fruits(sheet, work)
    yield WorkChanged(sheet.id, id_, replace(work, rushed=True))


def admit_edit_work(table: RpgTable, command: EditWork, asker: Asker) -> EditWork:
    sheet = controlled(table, command.character, asker)
    id_ = _find_work(sheet, command.work)
    if command.length or sheet.works[id_].rushed:
        asker.require_gm("change the time that a Sustained Action owes")
    return replace(command, character=sheet.id, work=id_)


def edit_work(table: RpgTable, command: EditWork, context: Context[RpgTable]) -> Iterator[Event]:
    id_, work = _work(table.sheet(command.character), command.work)
    if command.length or work.rushed:
        yield from _advance(context, command.character, id_, replace(work, length=command.length))
    else:
        yield WorkEnded(command.character, id_, work.name, "abandoned")


def _boostable(sheet: Sheet) -> str:
    if sheet.boostable is None:
        raise Moot("nothing_to_boost", f"{sheet.name} has no Impact that has just gained a die and has room for more.")
    return sheet.boostable


def admit_boost_impact(table: RpgTable, command: BoostImpact, asker: Asker) -> BoostImpact:
    sheet = controlled(table, command.character, asker)
    _boostable(sheet)
    require_payable(table, sheet.owner, BOOST, command.pay)
    return replace(command, character=sheet.id)


def boost_impact(table: RpgTable, command: BoostImpact, context: Context[RpgTable]) -> Iterator[Event]:
    sheet = table.sheet(command.character)
    id_ = _boostable(sheet)
    group = sheet.groups[id_]
    yield from paid(table, sheet, BOOST, command.pay, "impact")
    yield ImpactGrew(sheet.id, id_, replace(group, dice=min(MOST_DICE, group.dice + 1)), boostable=False)


RULES = (
    Rule(WorkOn, admit_work_on, work_on),
    Rule(RushWork, admit_rush_work, rush_work),
    Rule(EditWork, admit_edit_work, edit_work),
    Rule(BoostImpact, admit_boost_impact, boost_impact),
)
