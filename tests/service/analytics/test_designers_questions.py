"""The reports on magic and on bestiary entries: their filters, several games at once, and ids that are reused."""

import pytest

from projections.views import ANY_GM
from service.analytics.reports import FIGHTS, MAGIC, run_report
from service.analytics.scope import Scope
from service.rules.testing import OfflineGame
from service.store.lineage import CountedGame
from service.store.reports import Filters
from tests.support.service import MIRA

SCHOOL = "The Answer"


@pytest.fixture
def game():
    game = OfflineGame("chronicle")
    game.play("chronicle.create_hero", **MIRA)
    return game


async def rows(studio, game, report, columns, by=None, copies=1, **filters):
    games = [CountedGame(await studio.store(game), "chronicle", game.head) for _ in range(copies)]
    scope, found = Scope(games, game.viewer(by) if by else ANY_GM), []
    await run_report(studio.database, report, scope, Filters(**filters), found.append)
    return [tuple(getattr(row, name) for name in columns.split()) for row in found]


def cast(game, face, link="sight", **fields):
    command = {"type": "chronicle.cast", "character": "mira", "link": link, "accept": True, **fields}
    return game.play(**command, dice=[face] * game.preview(**command)["pool"]["dice"])["number"]


async def test_casts_are_counted_with_their_outcomes_and_prices_whenever_those_came(studio, game):
    game.play("start_session")
    game.play("chronicle.pay_price", roll=cast(game, 6))
    game.play("chronicle.defer_price", roll=cast(game, 6))
    game.play("chronicle.roll", character="mira", stat="wits", accept=True)
    game.play("end_session")
    game.play("chronicle.create_hero", **MIRA | {"id": "pell", "name": "Pell"})
    cast(game, 1, "touch")
    before = cast(game, 6, "touch", character="pell")
    game.play("start_session")
    game.play("chronicle.pay_price", roll=before)

    columns = "school link outcome casts price_paid price_deferred"
    every = [(SCHOOL, "sight", "success", 2, 1, 1), (SCHOOL, "touch", "miss", 1, 0, 0)]
    assert await rows(studio, game, MAGIC, columns) == [*every, (SCHOOL, "touch", "success", 1, 1, 0)]
    assert await rows(studio, game, MAGIC, columns, session=1) == every[:1]
    assert await rows(studio, game, MAGIC, columns, session=2) == []
    assert await rows(studio, game, MAGIC, columns, characters=("oren",)) == []
    assert await rows(studio, game, MAGIC, "casts", copies=2) == [(4,), (2,), (2,)]


async def test_fights_are_grouped_by_entry_for_the_gm_alone_even_if_revealed_or_replaced(studio, game):
    game.play("chronicle.add_enemy", id="grug", bestiary="ogre", name="Grug")
    game.play("chronicle.add_enemy", id="other", bestiary="ogre", name="Mog", revealed=True)
    game.play("chronicle.take_damage", character="grug", amount=3)
    game.play("chronicle.start_fight")
    game.play("chronicle.take_damage", character="grug", amount=2)
    game.play("chronicle.end_fight")
    game.play("chronicle.add_enemy", id="grug", name="Rat", hp=5, damage=1, replace=True)
    game.play("chronicle.take_damage", character="grug", amount=1)

    columns = "enemy bestiary fights met damage_to_enemy"
    grug, rat = ("Grug", None, 1, 1, 5), ("Rat", None, 0, 0, 1)
    assert await rows(studio, game, FIGHTS, columns) == [grug, ("Mog", None, 1, 1, 0), rat]
    assert await rows(studio, game, FIGHTS, columns, by_entry=True) == [rat, ("ogre", "ogre", 1, 2, 5)]
    assert await rows(studio, game, FIGHTS, "enemy bestiary", "ana", by_entry=True) == [("Grug", None), ("Mog", None)]
