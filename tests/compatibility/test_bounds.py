"""An import is held to the bounds of its own version of the rules."""

from dataclasses import replace

import pytest

from service.audit.format import Flaw
from service.rules.testing import OfflineGame
from service.rules.testing.offline import ListLog, run
from service.transfer.trial import Trial
from tests.support.frozen import frozen_game


class Imported(ListLog):
    async def save_snapshot(self, table):
        self.snapshots[table.at] = table


def tried(ruleset, rows):
    async def trial():
        log = Imported()
        log.rows = rows
        return [done async for done in Trial(ruleset, log).run(len(rows))][-1]

    return run(trial())


def with_most_luck_lowered(ruleset, since):
    def out_of_bounds(table):
        yield from ruleset.projection.out_of_bounds(table)
        if table.rules_version >= since:
            yield from (f"{hero.name} has {hero.luck} Luck" for hero in table.heroes.values() if hero.luck > 2)

    projection = replace(ruleset.projection, out_of_bounds=out_of_bounds)
    return replace(ruleset, version=ruleset.version + 1, projection=projection)


def test_a_later_version_that_lowers_the_most_luck_still_takes_the_frozen_game():
    history, steps = frozen_game("chronicle")
    ruleset, rows = history.ruleset, history.log.rows

    assert tried(with_most_luck_lowered(ruleset, since=ruleset.version + 1), rows) == len(steps)
    with pytest.raises(Flaw, match="has 3 Luck"):
        tried(with_most_luck_lowered(ruleset, since=1), rows)


def test_a_game_of_a_version_that_this_release_does_not_know_is_refused():
    game = OfflineGame("chronicle", rules_version=99, players=())

    with pytest.raises(Flaw, match="version 99 of the rules"):
        tried(game.ruleset, game.log.rows)
