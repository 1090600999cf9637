"""How much a game holds."""

import pytest

from events.membership import AddMember
from events.words import Role
from service.rules.registry import RULESET_IDS
from service.rules.testing import OfflineGame, refused


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_a_game_holds_500_characters(ruleset):
    game = OfflineGame(ruleset)
    bestiary = getattr(game.table.content, "bestiary", None)
    enemy = {"type": f"{ruleset}.add_enemy"} | ({"bestiary": next(iter(bestiary))} if bestiary else {"name": "Rat"})
    for number in range(500):
        game.apply(enemy | {"id": f"enemy-{number}"})

    with refused("too_many_characters", 409):
        game.apply(enemy | {"id": "one-more"})


def test_a_game_holds_1000_members():
    game = OfflineGame("chronicle", players=[f"player-{number}" for number in range(999)])

    with refused("too_many_members", 409):
        game.apply(AddMember("one-more", Role.PLAYER))
