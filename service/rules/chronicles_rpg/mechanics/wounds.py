"""Harm landing: where each point falls, and what it breaks."""

from collections.abc import Generator, Iterable, Iterator

from events.chronicles_rpg.actions import Action, Blow, DiceHeld
from events.chronicles_rpg.harm import Defeated, Harmed, Shattered
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.words import HARMABLE, Talent
from events.messages import Event
from projections.chronicles_rpg.mechanics.groups import has_die_to_lose
from projections.chronicles_rpg.mechanics.verdicts import NEUTRALISING_FACE
from service.rules.chronicles_rpg.mechanics.late_dice import LateDice
from service.rules.chronicles_rpg.tags import lapse_suppressions


def inflict(dice: LateDice, action: Action, amount: int) -> Iterator[Event]:
    context, blow, victim = dice.context, action.blow or Blow(), action.sides[-1].character
    if blow.intercepted and not action.sides[-1].player:
        # The held dice pick among the original target's groups, so the interceptor needs fresh ones.
        dice = LateDice(context, DiceHeld(action.roll, {}, {}))
    by = action.sides[0].character if action.kind == "attack" else None
    if blow.strike:
        if (blow.strike_die or 0) >= NEUTRALISING_FACE:
            yield Defeated(victim, by)
        return
    shattered = False
    for point in range(amount):
        sheet = context.now.sheets[victim]
        if sheet.is_pc != action.sides[-1].player:
            return
        if (group := (yield from landing(dice, sheet, blow, point))) is None:
            break
        lost = has_die_to_lose(sheet.groups[group])
        yield Harmed(victim, group, int(lost), by)
        if sheet.is_pc and group == Talent.ESSENCE and not lost and not shattered:
            shattered = True
            yield Shattered(victim, sheet.crisis, by)
        yield from lapse_suppressions(context, victim)
    sheet = context.now.sheets[victim]
    if amount and not action.sides[-1].player and not _with_dice_to_lose(sheet, sheet.groups):
        yield Defeated(victim, by)


def landing(dice: LateDice, sheet: Sheet, blow: Blow, point: int) -> Generator[Event, None, str | None]:
    table = dice.context.now
    label = f"harm.{point + 1}" if table.rules_version >= 2 else "harm"
    if point < blow.to_fortune and _with_dice_to_lose(sheet, [Talent.FORTUNE]):
        return Talent.FORTUNE.value
    called = blow.called[point] if point < len(blow.called) else None
    if called is not None and called in sheet.groups and (sheet.is_pc or has_die_to_lose(sheet.groups[called])):
        return called
    if not sheet.is_pc:
        groups = _with_dice_to_lose(sheet, sheet.groups)
        return (yield from dice.pick(label, groups)) if len(groups) > 1 else next(iter(groups), None)
    drawn = yield from dice.pick(label, [talent.value for talent in HARMABLE])
    if drawn == Talent.ESSENCE or has_die_to_lose(sheet.groups[drawn]) or not table.settings.harm_overflow:
        return drawn
    return (yield from dice.pick(f"{label}.overflow", _with_dice_to_lose(sheet, HARMABLE) or [Talent.ESSENCE.value]))


def _with_dice_to_lose(sheet: Sheet, among: Iterable[str]) -> list[str]:
    return [str(id_) for id_ in among if id_ in sheet.groups and has_die_to_lose(sheet.groups[id_])]
