from math import comb

import pytest

from projections.analytics.fairness import chance_of_exceeding, goodness_of_fit, verdict_on

FAIR_DIE = [1 / 6] * 6


def test_weldons_dice_are_found_biased():
    throws = [185, 1149, 3265, 5475, 6114, 5194, 3067, 1331, 403, 105, 18]
    chances = [comb(12, high) * (1 / 3) ** high * (2 / 3) ** (12 - high) for high in range(10)]

    fit = goodness_of_fit(throws, [*chances, 1 - sum(chances)])

    assert sum(throws) == 26_306
    assert (round(fit.chi_square, 2), round(fit.p_value, 4)) == (35.49, 0.0001)


@pytest.mark.parametrize(
    ("chi_square", "freedom", "chance"),
    [(3.841, 1, 0.05), (5.991, 2, 0.05), (1.145, 5, 0.95), (11.070, 5, 0.05), (15.086, 5, 0.01), (29.588, 10, 0.001)],
)
def test_the_tail_matches_the_printed_critical_values(chi_square, freedom, chance):
    assert chance_of_exceeding(chi_square, freedom) == pytest.approx(chance, rel=1e-3)


def test_the_extremes_stay_between_zero_and_one():
    assert goodness_of_fit([7] * 6, FAIR_DIE) == pytest.approx((0, 1))
    assert goodness_of_fit([10**9, 0, 0, 0, 0, 0], FAIR_DIE).p_value == 0


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [([0, 0, 0, 0, 0, 29], "too_few"), ([0, 0, 0, 0, 0, 30], "suspicious"), ([4, 6, 5, 3, 7, 5], "fair")],
)
def test_no_verdict_is_given_on_fewer_than_thirty_dice(faces, verdict):
    assert verdict_on(faces, goodness_of_fit(faces, FAIR_DIE).p_value)[0] == verdict
