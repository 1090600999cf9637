"""Snapshots and read models are kept by `fold_version`, so a change to what the frozen games fold to must raise it."""

from hashlib import sha256

import pytest

from events.codec import encode
from projections.analytics.tallies import tallies
from projections.views import ANY_GM, SPECTATOR
from tests.support.frozen import FROZEN_RULESETS, frozen_game

# Add a line for each new version. Never change the line of one that has been released.
FOLDS = {
    ("chronicle", 2): "3f198a0bb2a97dc5",
    ("valoria", 2): "5d07f97a0968521b",
    ("chronicles_rpg", 2): "b1341437a85ce771",
}


def digest_of(projection, steps):
    digest = sha256()
    for step in steps:
        digest.update(b"".join(sorted(map(encode, tallies(projection, step, ())))))
    for step in steps[::10]:
        digest.update(encode([step.after, *(projection.view(step.after, viewer) for viewer in (ANY_GM, SPECTATOR))]))
    return digest.hexdigest()[:16]


@pytest.mark.parametrize("ruleset", FROZEN_RULESETS)
def test_the_frozen_games_fold_as_they_did_under_this_fold_version(ruleset):
    history, steps = frozen_game(ruleset)
    projection = history.ruleset.projection

    digest = digest_of(projection, steps)

    assert digest == FOLDS.get((ruleset, projection.fold_version)), f"Raise `fold_version`, and add {digest} for it."
