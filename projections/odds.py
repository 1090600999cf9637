"""Exact odds for pools of dice."""

from fractions import Fraction
from functools import cache
from math import comb


@cache
def chances(dice: int, winning_faces: int = 2) -> tuple[Fraction, ...]:
    """The chance of 0, 1, ... `dice` successes, when that many faces of a d6 succeed."""
    losing_faces = 6 - winning_faces
    return tuple(
        Fraction(comb(dice, wins) * winning_faces**wins * losing_faces ** (dice - wins), 6**dice)
        for wins in range(dice + 1)
    )
