"""The exact chance of each outcome of a roll."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from events.valoria.rolls import RollOutcome
from projections.odds import chances


@lru_cache(maxsize=1024)
def odds_against_difficulty(dice: int, difficulty: int) -> dict[str, float]:
    return _odds(dice, [Fraction(successes >= difficulty) for successes in range(dice + 1)])


@lru_cache(maxsize=1024)
def odds_against_pool(dice: int, opposing: int) -> dict[str, float]:
    """It takes strictly more successes to win."""
    fewer = [Fraction(0), *accumulate(chances(opposing))]
    return _odds(dice, [fewer[min(successes, opposing + 1)] for successes in range(dice + 1)])


def _odds(dice: int, passing: Sequence[Fraction]) -> dict[str, float]:
    """`passing` is the chance that each number of successes is enough."""
    passes = [chance * enough for chance, enough in zip(chances(dice), passing, strict=True)]
    critical = sum(passes[(dice + 1) // 2 :])
    # No die above 4, less the ways in which none is a 1 either.
    mishap = Fraction(4**dice - 3**dice, 6**dice)
    return {
        RollOutcome.CRITICAL_SUCCESS.value: float(critical),
        RollOutcome.SUCCESS.value: float(sum(passes) - critical),
        RollOutcome.FAILURE.value: float(1 - sum(passes) - mishap),
        RollOutcome.CRITICAL_FAILURE.value: float(mishap),
    }
