"""Everything that a ruleset's tests import. Games are played in memory, with no database."""

import sys

# A failed check then shows the values that it compared. It has to be asked for before the checks are imported.
if "pytest" in sys.modules:
    sys.modules["pytest"].register_assert_rewrite(f"{__name__}.play_checks", f"{__name__}.ruling_checks")

from service.rules.testing.checks import shared_checks
from service.rules.testing.offline import OfflineGame, as_json, bot_game
from service.rules.testing.refusals import refused
from service.rules.testing.rulings import make_random_ruling

__all__ = ["OfflineGame", "as_json", "bot_game", "make_random_ruling", "refused", "shared_checks"]
