"""The starter bestiary against the book's rough guide."""

import pytest

from tests.rulesets.chronicle.bestiary import BESTIARY, hits_to_drop, measure
from tests.support.marks import rule


@rule("C30")
@pytest.mark.parametrize(
    ("tier", "rounds", "hits", "down"),
    [("standard", 1, (8, 12), (0, 0.1)), ("elite", 2, (3.5, 4.5), (0, 0.3)), ("boss", 4, (2, 3), (0.5, 1.5))],
)
def test_four_heroes_take_about_one_two_and_four_rounds(tier, rounds, hits, down):
    entries = [entry for entry, beast in BESTIARY.items() if beast.tier == tier]

    measured = measure(entries, fights=24)

    assert measured.rounds == pytest.approx(rounds, rel=0.2)
    assert down[0] <= measured.heroes_down <= down[1]
    assert all(hits[0] <= hits_to_drop(BESTIARY[entry].damage) <= hits[1] for entry in entries)
