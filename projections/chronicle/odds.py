"""Reading a roll's faces, and the exact chance of each reading."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache

from events.chronicle.rolls import Casting, Purpose
from events.chronicle.words import Difficulty, RollOutcome
from projections.odds import chances

TARGETS = {Difficulty.EASY: 1, Difficulty.STANDARD: 2, Difficulty.HARD: 3, Difficulty.VERY_HARD: 3}
SIDES = 6


def hits_in(faces: Iterable[int], success_on: int) -> int:
    return sum([face >= success_on for face in faces])


def school_rule(purpose: Purpose | None) -> tuple[int, int]:
    """The successes that a roll needs before any counts, and what each then counts for."""
    return (purpose.needs, purpose.multiplier) if isinstance(purpose, Casting) else (1, 1)


def counted_successes(hits: int, needs: int = 1, multiplier: int = 1) -> int:
    return hits * multiplier if hits >= needs else hits


def outcome_of(hits: int, difficulty: Difficulty, needs: int = 1, multiplier: int = 1) -> RollOutcome:
    """`hits` includes Luck's. `needs` and `multiplier` are those of a school such as The Answer."""
    if hits < needs:
        return RollOutcome.MISS
    if hits * multiplier >= TARGETS[difficulty]:
        return RollOutcome.SUCCESS
    return RollOutcome.MISS if difficulty is Difficulty.VERY_HARD else RollOutcome.PARTIAL


def odds_by(dice: int, success_on: int, readings: Iterable[str], read: Callable[[int], str]) -> dict[str, float]:
    exact = dict.fromkeys(readings, Fraction(0))
    for hits, chance in enumerate(chances(dice, SIDES + 1 - success_on)):
        exact[read(hits)] += chance
    return {str(reading): float(chance) for reading, chance in exact.items()}


@cache
def odds(
    dice: int, success_on: int, difficulty: Difficulty, needs: int = 1, multiplier: int = 1, luck: int = 0
) -> dict[str, float]:
    return odds_by(dice, success_on, RollOutcome, lambda hits: outcome_of(hits + luck, difficulty, needs, multiplier))
