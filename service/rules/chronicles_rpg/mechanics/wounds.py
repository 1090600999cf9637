"""Harm landing: where each point falls, and what it breaks."""

from collections.abc import Iterable, Iterator

from events.chronicles_rpg.actions import Action, Blow
from events.chronicles_rpg.harm import Defeated, Harmed, Shattered
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.words import HARMABLE, Talent
from events.messages import Event
from projections.chronicles_rpg.mechanics.groups import has_die_to_lose
from projections.chronicles_rpg.mechanics.verdicts import NEUTRALISING_FACE
from projections.chronicles_rpg.state import RpgTable
from service.rules.chronicles_rpg.tags import lapse_suppressions
from service.rules.context import Context


def inflict(context: Context[RpgTable], action: Action, amount: int) -> Iterator[Event]:
    blow, victim = action.blow or Blow(), action.sides[-1].character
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
        if (group := _landing(context, sheet, blow, point, f"{action.roll}.harm")) is None:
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


def _landing(context: Context[RpgTable], sheet: Sheet, blow: Blow, point: int, label: str) -> str | None:
    if point < blow.to_fortune and _with_dice_to_lose(sheet, [Talent.FORTUNE]):
        return Talent.FORTUNE.value
    called = blow.called[point] if point < len(blow.called) else None
    if called is not None and called in sheet.groups and (sheet.is_pc or has_die_to_lose(sheet.groups[called])):
        return called
    if not sheet.is_pc:
        groups = _with_dice_to_lose(sheet, sheet.groups)
        return context.dice.pick(label, groups) if len(groups) > 1 else next(iter(groups), None)
    drawn = context.dice.pick(label, [talent.value for talent in HARMABLE])
    if drawn == Talent.ESSENCE or has_die_to_lose(sheet.groups[drawn]) or not context.now.settings.harm_overflow:
        return drawn
    return context.dice.pick(f"{label}.overflow", _with_dice_to_lose(sheet, HARMABLE) or [Talent.ESSENCE.value])


def _with_dice_to_lose(sheet: Sheet, among: Iterable[str]) -> list[str]:
    return [str(id_) for id_ in among if id_ in sheet.groups and has_die_to_lose(sheet.groups[id_])]
