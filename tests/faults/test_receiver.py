"""The check of deliveries notices each way in which they can be wrong."""

import pytest

from tests.faults.receiver import faults_in


def act(number):
    return {"number": number, "hash": f"hash {number}"}


@pytest.mark.parametrize(
    ("arrivals", "faults"),
    [
        ([4, 5, 6], []),
        ([4, 5, 4, 5, 6, 6], []),
        ([4, 6, 5], ["act 6 came before act 5"]),
        ([4, 5], ["act 6 never came"]),
        ([3, 4, 5, 6], ["act 3 is not one that was due"]),
    ],
)
def test_acts_may_repeat_but_not_skip(arrivals, faults):
    assert faults_in([(f"id {number}", act(number)) for number in arrivals], [act(4), act(5), act(6)]) == faults


def test_an_act_keeps_its_id():
    assert faults_in([("one", act(4)), ("other", act(4))], [act(4)]) == ["act 4 came under two ids"]
