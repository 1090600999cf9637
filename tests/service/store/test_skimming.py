"""Where no snapshot stands for a game's acts, they are skimmed. That must give the state that reading them gives."""

from random import Random

import pytest

from events.refusals import Unavailable
from service.engine import history
from service.rules.registry import RULESET_IDS
from service.runtime.settings import ServiceSettings
from service.store.database import Database
from service.store.log import GameLog
from tests.support.exports import eventful_game, export_of, file_of, imported


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr(history, "PAGE", 7)


@pytest.mark.parametrize("ruleset", RULESET_IDS)
async def test_a_game_without_snapshots_has_the_same_states(service, ruleset):
    offline = eventful_game(ruleset)
    game, head = imported(service, file_of(export_of(offline))).id, offline.head
    settings = ServiceSettings(database_url=service.database_url)

    async with Database.opened(settings) as database, database.transaction() as connection:
        await GameLog(database, game, offline.ruleset).drop_snapshots()
        for sql in (database, connection):
            stored = history.History(offline.ruleset, GameLog(sql, game, offline.ruleset))
            for number in (head, *Random(1).sample(range(1, head), 4)):
                assert await stored.state(number, number) == offline.steps[number - 1].after
                assert await stored.state(number, head) == await offline.history.state(number, head)


def test_an_unknown_event_is_never_skimmed_over():
    offline = eventful_game("chronicle")
    stored = offline.log.rows[1].link.whole.replace(b'"member_added"', b'"member_knighted"')

    with pytest.raises(Unavailable):
        offline.ruleset.codec.skim_act(stored)
