"""Reading a count of successes, and the exact chance of each reading."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache

from events.chronicle.words import Difficulty, RollOutcome
from projections.odds import chances

TARGETS = {Difficulty.EASY: 1, Difficulty.STANDARD: 2, Difficulty.HARD: 3, Difficulty.VERY_HARD: 3}


def counted_successes(hits: int, needs: int = 1, multiplier: int = 1) -> int:
    return hits * multiplier if hits >= needs else hits


def outcome_of(hits: int, difficulty: Difficulty, needs: int = 1, multiplier: int = 1) -> RollOutcome:
    """`hits` is the 5s and 6s, with Luck's. `needs` and `multiplier` are those of a school such as The Answer."""
    if hits < needs:
        return RollOutcome.MISS
    if hits * multiplier >= TARGETS[difficulty]:
        return RollOutcome.SUCCESS
    return RollOutcome.MISS if difficulty is Difficulty.VERY_HARD else RollOutcome.PARTIAL


def odds_by(dice: int, readings: Iterable[str], read: Callable[[int], str]) -> dict[str, float]:
    exact = dict.fromkeys(readings, Fraction(0))
    for hits, chance in enumerate(chances(dice)):
        exact[read(hits)] += chance
    return {str(reading): float(chance) for reading, chance in exact.items()}


@cache
def odds(dice: int, difficulty: Difficulty, needs: int = 1, multiplier: int = 1, luck: int = 0) -> dict[str, float]:
    return odds_by(dice, RollOutcome, lambda hits: outcome_of(hits + luck, difficulty, needs, multiplier))
