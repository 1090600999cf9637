import pytest

from service.rules.testing import OfflineGame
from tests.support.service import MIRA


@pytest.fixture
def game():
    """Mira, who is Ana's, has 14 HP and rolls 3 dice for Senses, 4 for Wits and 6 for Agility."""
    game = OfflineGame("chronicle")
    game.play("chronicle.create_hero", **MIRA)
    return game
