"""Whether dice look fair: Pearson's chi-square test, and what it means in plain words."""

from collections.abc import Sequence
from math import erfc, exp, lgamma, log, sqrt
from typing import Literal, NamedTuple

Verdict = Literal["too_few", "fair", "suspicious"]

# Below five expected in each cell, the statistic does not follow the chi-square distribution closely enough.
LEAST_EXPECTED = 5
# A report has a row for each member, so at the usual 1 in 20 some honest player would often be suspected.
SUSPICIOUS_BELOW = 0.01


class Fit(NamedTuple):
    chi_square: float
    p_value: float


def goodness_of_fit(observed: Sequence[int], chances: Sequence[float]) -> Fit:
    total = sum(observed)
    cells = zip(observed, (total * chance for chance in chances), strict=True)
    chi_square = sum((seen - expected) ** 2 / expected for seen, expected in cells)
    return Fit(chi_square, chance_of_exceeding(chi_square, len(observed) - 1))


def chance_of_exceeding(chi_square: float, freedom: int) -> float:
    """The distribution's upper tail, which for whole degrees of freedom is a finite sum."""
    half = chi_square / 2
    if half == 0:
        return 1.0
    powers = (power / 2 for power in range(freedom % 2, freedom, 2))
    terms = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, terms + (erfc(sqrt(half)) if freedom % 2 else 0))


def verdict_on(faces: Sequence[int], p_value: float) -> tuple[Verdict, str]:
    """`faces` counts how often each side came up."""
    needed = LEAST_EXPECTED * len(faces)
    if sum(faces) < needed:
        return "too_few", f"The sample is too small to judge: {sum(faces)} of the {needed} dice needed."
    often = f"{p_value:.0%} of the time" if p_value >= SUSPICIOUS_BELOW else f"under {SUSPICIOUS_BELOW:.0%} of the time"
    evidence = f"fair dice are at least this uneven {often}."
    if p_value < SUSPICIOUS_BELOW:
        return "suspicious", f"Worth a look: {evidence} Undone rolls are left out, which can skew the rest."
    return "fair", f"No sign of bias: {evidence}"
