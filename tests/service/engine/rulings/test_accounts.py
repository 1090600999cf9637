from random import Random

import pytest

from events.rulings import ruled_in
from service.engine.accounts import all_accounted
from service.engine.history import History
from service.rules.registry import RULESET_IDS
from service.rules.testing import OfflineGame
from service.rules.testing.offline import run
from tests.support.rulings import make_random_ruling


def accounts_in_a_walk(game, history):
    async def walk():
        steps = all_accounted(history, game.history.played(game.projection.blank, game.head))
        return [step.account async for step in steps if ruled_in(step.act)]

    return run(walk())


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_a_walk_gives_each_ruling_the_account_that_it_had_when_it_was_made(ruleset):
    game, rng = OfflineGame(ruleset, seed=2), Random(2)
    while game.head < 150:
        if game.head > 30 and rng.random() < 0.1:
            make_random_ruling(game, rng, 8)
        else:
            game.bot_move(rng)

    made = [step.account for step in game.steps if ruled_in(step.act)]
    assert made
    assert accounts_in_a_walk(game, game.history) == made


def test_a_walk_reads_nothing_to_tell_a_ruling_on_acts_that_it_has_just_passed():
    game = OfflineGame("chronicle")
    note = game.play("note", "ana", text="The door opens")["number"]
    game.play("undo", acts=[note])

    (account,) = accounts_in_a_walk(game, History(game.ruleset, log=None))

    assert [part.act.number for part in account.was] == [note]
