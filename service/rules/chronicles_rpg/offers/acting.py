"""A character's Actions: attacks and turns in a fight, and Rolls and work outside one."""

from collections.abc import Iterator
from typing import Any

from events.chronicles_rpg.actions import SaveAction
from events.chronicles_rpg.attacks import Attack, Parry
from events.chronicles_rpg.fights import EndTurn
from events.chronicles_rpg.items import UseItem
from events.chronicles_rpg.rolls import Roll
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.squads import JoinSquad, LeaveSquad
from events.chronicles_rpg.words import (
    BODY,
    TALENTS_IN,
    Category,
    GroupKind,
    Kind,
    Purpose,
    Reach,
    Talent,
    Tier,
    Timing,
)
from events.chronicles_rpg.work import EditWork, RushWork, StartWork, WorkOn
from projections.chronicles_rpg.labels import brief, short_names
from projections.chronicles_rpg.mechanics.groups import as_choice, broken, called_talents, dice_for, strongest
from projections.chronicles_rpg.mechanics.resources import MINUTES_IN
from projections.chronicles_rpg.state import RpgTable, active
from service.rules.chronicles_rpg.attacks.attacking import ATTACK_TALENT
from service.rules.chronicles_rpg.mechanics.moments import out_of_turn
from service.rules.chronicles_rpg.mechanics.timing import BOON_FOR
from service.rules.chronicles_rpg.work.starting import RUSH_SEAL
from service.rules.offers import Offer

# A way to roll: its name, and the fields of the command that pick it.
Way = tuple[str, dict[str, Any]]

USUAL_SQUAD = "party"
_TIMINGS = {
    Timing.ORDINARY: "",
    Timing.QUICK: " (Quick)",
    Timing.INSTANT: " (Instant)",
    Timing.SAVED: " (Saved)",
    Timing.PLOT: " (free Action)",
}
_RECOVERIES = {"Body": BODY, "Spirit": TALENTS_IN[Category.SPIRIT], "Essence": (Talent.ESSENCE,)}


def offers(table: RpgTable, sheet: Sheet) -> Iterator[Offer]:
    fighting = table.combat is not None and sheet.id in table.combat.order
    ready = not (sheet.locked or out_of_turn(table, sheet.id))
    if sheet.kind is not Kind.OBJECT:
        for timing, suffix in _TIMINGS.items():
            if _has(sheet, timing) and (ready or timing not in (Timing.ORDINARY, Timing.QUICK)):
                yield from _attacks(table, sheet, timing, suffix)
    if ready and fighting and sheet.kind is not Kind.GOON:
        yield Offer("Ready a Parry", Parry(sheet.id))
        yield Offer("Save an Action", SaveAction(sheet.id))
    if ready and not fighting:
        yield from _rolls(table, sheet)
        yield from _recoveries(sheet)
    yield from _work(sheet, fighting)
    yield from _items(sheet, fighting)
    if sheet.is_pc:
        yield from _squads(table, sheet)
    if fighting:
        yield Offer("End turn", EndTurn(sheet.id))


def _has(sheet: Sheet, timing: Timing) -> bool:
    if timing is Timing.SAVED:
        return sheet.saved is not None
    return timing is Timing.ORDINARY or BOON_FOR[timing] in sheet.boons


def foes_of(table: RpgTable, sheet: Sheet) -> list[Sheet]:
    """A Narrator Character in a Squad with Player Characters is on their side."""
    squads = {one.squad for one in table.sheets.values() if one.is_pc and one.squad}
    friendly = {one.id for one in table.sheets.values() if one.is_pc or one.squad in squads}
    return [one for one in table.sheets.values() if active(one) and (one.id in friendly) != (sheet.id in friendly)]


def _tiers(sheet: Sheet, id_: str, timing: Timing) -> Iterator[Way]:
    group, choice = sheet.groups[id_], as_choice(sheet, id_)
    if dice_for(sheet, id_, Tier.ORDINARY, timing):
        yield brief(group.name), {**choice}
    if group.kind is GroupKind.TALENT and dice_for(sheet, id_, Tier.EXTRAORDINARY, timing):
        yield f"Extraordinary {group.name}", {**choice, "tier": Tier.EXTRAORDINARY}


def _arms(sheet: Sheet, timing: Timing) -> Iterator[Way]:
    """A weapon is used with its Talent, or by its own dice when it has more. Bare Talents come after."""
    weapons = {id_: one for id_, one in sheet.groups.items() if one.weapon and one.wielded and not broken(one)}
    if Talent.FORCE not in sheet.groups:
        usable = [id_ for id_ in weapons if dice_for(sheet, id_, Tier.ORDINARY, timing)]
        for id_ in usable or filter(None, [strongest(sheet, sheet.groups)]):
            yield from _tiers(sheet, id_, timing)
        return
    for id_, weapon in weapons.items():
        talent, name = ATTACK_TALENT[weapon.weapon or Reach.MELEE], brief(weapon.name)
        for _, way in _tiers(sheet, talent, timing):
            yield name + " and Extraordinary dice" * ("tier" in way), way | {"item": id_}
        if dice_for(sheet, id_, Tier.ORDINARY, timing) > dice_for(sheet, talent, Tier.ORDINARY, timing):
            yield f"{name}'s own dice", {"group": id_}
    for reach, talent in ATTACK_TALENT.items():
        for id_ in [talent, *(id_ for id_, group in sheet.groups.items() if group.stands_for is talent)]:
            yield from ((name, way | {"reach": reach}) for name, way in _tiers(sheet, id_, timing))


def _attacks(table: RpgTable, sheet: Sheet, timing: Timing, suffix: str) -> Iterator[Offer]:
    arms = [(f" with {name}", way) for name, way in _arms(sheet, timing)]
    # Any Talent Strikes a Goon.
    best = strongest(sheet, Talent) if sheet.is_pc else None
    strikes: list[Way] = []
    if best and best not in ATTACK_TALENT.values():
        strikes = [(f" with {name}", way) for name, way in _tiers(sheet, best, timing)]
    names = short_names(table.sheets)
    for target in foes_of(table, sheet):
        ways = [("", {})] if sheet.kind is Kind.GOON else arms + strikes * (target.kind is Kind.GOON)
        for how, way in ways:
            yield Offer(f"Attack {names[target.id]}{how}{suffix}", Attack(sheet.id, target.id, timing=timing, **way))


def _rolls(table: RpgTable, sheet: Sheet) -> Iterator[Offer]:
    calls = [call for call in table.calls.values() if call.character == sheet.id]
    prompted = {talent for call in calls for talent in called_talents(sheet, call)}
    for id_ in sheet.groups if sheet.kind is not Kind.OBJECT else ():
        if id_ not in prompted:
            for name, way in _tiers(sheet, id_, Timing.ORDINARY):
                yield Offer(f"Roll {name}", Roll(sheet.id, **way))


def _recoveries(sheet: Sheet) -> Iterator[Offer]:
    if not sheet.is_pc:
        return
    under_way = [work for work in sheet.works.values() if not work.rushed]
    if sheet.crisis and all(work.purpose is not Purpose.CRISIS for work in under_way):
        yield Offer("Start on the way out of Crisis", StartWork(sheet.id, Purpose.CRISIS))
    for kind, talents in _RECOVERIES.items():
        if any(sheet.groups[talent].harm for talent in talents) and all(work.mends != talents for work in under_way):
            talent = Talent(strongest(sheet, talents) or talents[0])
            yield Offer(f"Start to recover from {kind} Harm", StartWork(sheet.id, Purpose.RECOVERY, talent=talent))


def _work(sheet: Sheet, fighting: bool) -> Iterator[Offer]:
    for id_, work in sheet.works.items():
        name = brief(work.name)
        if work.time not in MINUTES_IN:
            yield Offer(f"Work on {name}", WorkOn(sheet.id, id_))
        yield Offer(f"Finish {name} now (Seal {RUSH_SEAL} Spotlight)", RushWork(sheet.id, id_))
        if not (fighting or work.rushed):
            yield Offer(f"Abandon {name}", EditWork(sheet.id, id_))


def _items(sheet: Sheet, fighting: bool) -> Iterator[Offer]:
    for id_, group in sheet.groups.items():
        if group.kind in (GroupKind.ITEM, GroupKind.IMPACT):
            if not (group.wielded or broken(group)):
                yield Offer(f"Wield {brief(group.name)}", UseItem(sheet.id, id_))
            elif group.wielded and not fighting:
                yield Offer(f"Put away {brief(group.name)}", UseItem(sheet.id, id_, wielded=False))


def _squads(table: RpgTable, sheet: Sheet) -> Iterator[Offer]:
    if sheet.squad:
        yield Offer("Leave the Squad", LeaveSquad(sheet.id))
    elif others := [one for one in table.sheets.values() if one.is_pc and one is not sheet]:
        for squad in dict.fromkeys(one.squad for one in others if one.squad) or [USUAL_SQUAD]:
            mate = next((one for one in others if one.squad == squad), None)
            yield Offer(f"Join {brief(mate.name)}'s Squad" if mate else "Form a Squad", JoinSquad(sheet.id, squad))
