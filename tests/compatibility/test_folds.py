"""Snapshots and read models are kept by `fold_version`, so a change to what the frozen games fold to must raise it."""

from hashlib import sha256

import pytest

from events.codec import encode
from projections.analytics.tallies import tallies
from projections.views import ANY_GM, SPECTATOR
from tests.support.frozen import FROZEN_GAMES, frozen_game

# Add a line for each new version. Never change the line of one that has been released.
FOLDS = {
    ("v1", "chronicle", 2): "3f198a0bb2a97dc5",
    ("v1", "valoria", 2): "5d07f97a0968521b",
    ("v1", "chronicles_rpg", 2): "b1341437a85ce771",
    ("v1.1", "chronicle", 2): "5a8d411d8d3f5fb1",
    ("v1.1", "valoria", 2): "bea5dfe557129fa9",
    ("v1.1", "chronicles_rpg", 2): "b0cf1b0ca63eaffb",
    ("v1.1", "freeform", 1): "035e2ea5f55fa6f9",
}


def digest_of(projection, steps):
    digest = sha256()
    for step in steps:
        digest.update(b"".join(sorted(map(encode, tallies(projection, step, ())))))
    for step in steps[::10]:
        digest.update(encode([step.after, *(projection.view(step.after, viewer) for viewer in (ANY_GM, SPECTATOR))]))
    return digest.hexdigest()[:16]


@pytest.mark.parametrize(("release", "ruleset"), FROZEN_GAMES)
def test_the_frozen_games_fold_as_they_did_under_this_fold_version(release, ruleset):
    history, steps = frozen_game(ruleset, release)
    projection = history.ruleset.projection

    digest = digest_of(projection, steps)

    known = FOLDS.get((release, ruleset, projection.fold_version))
    assert digest == known, f"Raise `fold_version`, and add {digest} for it."
