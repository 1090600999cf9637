"""Wounds add up to Body + 3. Past half they cost a die, one short of the end two, and at the end you are out."""

from events.valoria.sheets import Sheet
from events.valoria.words import Condition
from events.valoria.wounds import Cure, Harm, Healed, Wounded
from projections.valoria.damage import blocked_by

WOUNDS_OVER_BODY = 3


def condition_at(wounds: int, max_wounds: int, *, dead: bool = False) -> Condition:
    if dead:
        return Condition.DEAD
    if wounds >= max_wounds:
        return Condition.INCAPACITATED
    if wounds == 0:
        return Condition.UNHURT
    if wounds == max_wounds - 1:
        return Condition.CRITICAL
    return Condition.SERIOUS if 2 * wounds > max_wounds else Condition.LIGHT


def wound(
    sheet: Sheet, amount: int, cause: Harm, *, by: str | None = None, blocked: int = 0, reason: str | None = None
) -> Wounded:
    wounds = min(sheet.max_wounds, sheet.wounds + amount)
    return Wounded(
        character=sheet.id,
        amount=wounds - sheet.wounds,
        blocked=blocked,
        wounds=wounds,
        max_wounds=sheet.max_wounds,
        condition=condition_at(wounds, sheet.max_wounds, dead=sheet.condition is Condition.DEAD),
        cause=cause,
        by=by,
        reason=reason,
    )


def blow(sheet: Sheet, damage: int, cause: Harm, by: str, *, critical: bool) -> Wounded:
    """Armour and wards come off first, so a critical always wounds."""
    blocked = blocked_by(sheet, damage)
    return wound(sheet, damage - blocked + critical, cause, by=by, blocked=blocked)


def past_healing(sheet: Sheet) -> str | None:
    """Why healing would do nothing, if so."""
    if sheet.condition is Condition.DEAD:
        return f"{sheet.name} is dead, and past healing."
    return None if sheet.wounds else f"{sheet.name} has no Wounds to heal."


def mend(sheet: Sheet, amount: int, cause: Cure, reason: str | None = None) -> Healed:
    dead = sheet.condition is Condition.DEAD
    healed = 0 if dead else min(amount, sheet.wounds)
    return Healed(
        character=sheet.id,
        amount=healed,
        unused=amount - healed,
        wounds=sheet.wounds - healed,
        max_wounds=sheet.max_wounds,
        condition=condition_at(sheet.wounds - healed, sheet.max_wounds, dead=dead),
        cause=cause,
        reason=reason,
    )
