"""What a Legend and the Narrator have, from the Chapter and what they have used."""

from events.chronicles_rpg.sheets import Work
from events.chronicles_rpg.words import TimeType
from events.words import Role
from projections.chronicles_rpg.state import RpgTable

BASE_SPOTLIGHT = 10


def chapters_left(table: RpgTable, owner: str) -> int:
    return max(0, table.chapter - table.legend(owner).chapters_spent)


def deeds_left(table: RpgTable, owner: str) -> int:
    return max(0, table.chapter - table.legend(owner).deeds_spent)


def familiarity_left(table: RpgTable, owner: str) -> int:
    return max(0, table.chapter - table.legend(owner).familiarity_spent)


def twists_left(table: RpgTable) -> int:
    return max(0, table.chapter - table.twists_spent)


def full_purse(table: RpgTable, owner: str | None) -> int:
    """A Legend's maximum Spotlight or, with no owner, maximum Surge."""
    if owner is not None:
        return max(0, BASE_SPOTLIGHT + table.chapter + table.legend(owner).extra_spotlight)
    players = sum(seat.role is Role.PLAYER for seat in table.members.values())
    return max(0, BASE_SPOTLIGHT + table.chapter + players + table.extra_surge)


def _balance(table: RpgTable, owner: str | None) -> int:
    sealed = 0 if owner is None else sum(seal.amount for seal in table.legend(owner).seals.values())
    return full_purse(table, owner) - sum(table.purse(owner).spent.values()) - sealed


def available(table: RpgTable, owner: str | None) -> int:
    return max(0, _balance(table, owner))


def owed(table: RpgTable, owner: str | None) -> dict[str, int]:
    """What a Legend or, with no owner, the Narrator has spent beyond what they have. The next gain pays it."""
    spent = {"twist": table.twists_spent}
    if owner is not None:
        legend = table.legend(owner)
        spent = {"chapter": legend.chapters_spent, "deed": legend.deeds_spent, "familiarity": legend.familiarity_spent}
    over = {resource: amount - table.chapter for resource, amount in spent.items()}
    over[currency(owner).lower()] = -_balance(table, owner)
    return {resource: amount for resource, amount in over.items() if amount > 0}


def can_steal(table: RpgTable, owner: str | None, amount: int) -> bool:
    cap = table.settings.steal_cap
    return cap is None or sum(table.purse(owner).stolen.values()) + amount <= cap


def currency(owner: str | None) -> str:
    return "Surge" if owner is None else "Spotlight"


MINUTES_IN = {
    TimeType.MINUTES: 1,
    TimeType.HOURS: 60,
    TimeType.DAYS: 24 * 60,
    TimeType.WEEKS: 7 * 24 * 60,
    TimeType.MONTHS: 30 * 24 * 60,
    TimeType.YEARS: 365 * 24 * 60,
}


def time_owed(work: Work) -> int:
    """In the unit of `work.served`."""
    return max(0, work.length * MINUTES_IN.get(work.time, 1) - work.served)
