import pytest

from service.rules.registry import RULESET_IDS
from tests.rulesets.cascade_rates import measure


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_undoing_a_roll_an_attack_or_damage_seldom_needs_cascade(ruleset):
    counts = measure(ruleset, games=3, acts=300)

    assert counts["undos"] > 100
    assert counts["broken"] / counts["undos"] < 0.01
