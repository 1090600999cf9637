"""However a game's read models came to be, they say what its corrected history says."""

import asyncio
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from projections.views import ANY_GM
from service.analytics import catching_up
from service.analytics.reports import REPORTS, run_report
from service.analytics.scope import Scope
from service.rules.registry import RULESET_IDS, ruleset_named
from service.rules.testing import bot_game
from service.runtime.settings import ServiceSettings
from service.store.database import Database
from service.store.games import delete_game
from service.store.lineage import CountedGame
from service.store.reports import Filters
from service.upkeep.rebuilding import rebuild
from tests.support.rulings import make_random_ruling
from tests.support.service import chronicler, ok

FACES = ("ones", "twos", "threes", "fours", "fives", "sixes")


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(catching_up, "BATCH", 17)


@pytest.fixture
async def other_database(service):
    async with Database.opened(ServiceSettings(database_url=service.database_url)) as opened:
        yield opened


async def every_report(database, game, offline):
    scope, rows = Scope([CountedGame(game, offline.ruleset.id, offline.head)], ANY_GM), []
    for report in REPORTS:
        await run_report(database, report, scope, Filters(), rows.append)
    return rows


async def versions_of(database, game):
    rows = await database.fetch("SELECT DISTINCT fold_version FROM act_tallies WHERE game = $1 ORDER BY 1", game)
    return [version for (version,) in rows]


def dice_in_the_log(offline, by):
    """The faces that this member's own corrected log shows, and those of the acts that it reveals."""
    shown = offline.acts(by, "corrected")
    revealed = {event["act"] for act in shown for event in act["events"] if event["type"] == "revealed"}
    acts = [act for act in shown if act["number"] not in revealed]
    acts += [act for act in offline.acts("gm", "corrected") if act["number"] in revealed]
    return Counter(
        (act["member"], draw["source"], FACES[face - 1])
        for act in acts
        for draw in act["draws"]
        if draw["choice"] is None and draw["sides"] == len(FACES)
        for face in draw["faces"]
    )


@pytest.mark.parametrize("ruleset", RULESET_IDS)
async def test_reports_follow_play_and_rulings_and_a_rebuild_changes_nothing(studio, ruleset, small_batches):
    offline, rng = bot_game(ruleset, seed=1, acts=120), Random(1)
    game = await studio.store(offline)
    for _ in range(10):
        await every_report(studio.database, game, offline)
        make_random_ruling(offline, rng)
        for _ in range(rng.randrange(15)):
            offline.bot_move(rng)
        await studio.store(offline, game)
    followed = await every_report(studio.database, game, offline)

    for by in ("gm", "ana", None):
        rows = studio.rows("dice", game, by)
        counted = Counter({(row["member"], row["source"], face): row[face] for row in rows for face in FACES})
        assert counted == dice_in_the_log(offline, by) != Counter()
    acts = Counter((act["session"], act["member"]) for act in offline.acts("gm", "corrected") if act["session"])
    assert {(row["session"], row["member"]): row["acts"] for row in studio.rows("sessions", game, "gm")} == acts
    # Freeform judges no roll, so it has no outcomes.
    outcomes = [] if ruleset == "freeform" else ["OutcomeRow"]
    assert {"DiceRow", "ResourceRow", "RulingRow", *outcomes} <= {type(row).__name__ for row in followed}
    await rebuild(studio.database, await studio.row(game))
    assert await every_report(studio.database, game, offline) == followed


async def test_nodes_and_rebuilds_that_race_each_give_the_whole_report(studio, other_database, small_batches):
    offline = bot_game("chronicle", seed=2, acts=150)
    game = await studio.store(offline)
    await every_report(studio.database, game, offline)
    offline.play("rewind", to=90)
    await studio.store(offline, game)
    alone = await every_report(studio.database, twin := await studio.store(offline), offline)
    row = await studio.row(game)

    async def keep_rebuilding():
        for _ in range(3):
            await rebuild(other_database, row)

    async def keep_reporting(database):
        return [await every_report(database, game, offline) for _ in range(4)]

    *reports, _ = await asyncio.gather(*map(keep_reporting, (studio.database, other_database)), keep_rebuilding())

    assert {repr(rows) for of_node in reports for rows in of_node} == {repr(alone).replace(twin, game)}


async def test_each_fold_version_has_rows_of_its_own_until_a_rebuild(studio, monkeypatch):
    offline = bot_game("chronicle", seed=3, acts=60)
    game, ruleset = await studio.store(offline), ruleset_named("chronicle")
    version = ruleset.projection.fold_version
    before = await every_report(studio.database, game, offline)
    newer = replace(
        ruleset,
        projection=replace(
            ruleset.projection, fold_version=version + 1, command_facts=lambda *_: (), facts=lambda *_: ()
        ),
    )

    with monkeypatch.context() as patched:
        patched.setattr(catching_up, "ruleset_of_game", lambda _: newer)
        after = await every_report(studio.database, game, offline)

    assert after == [row for row in before if type(row).__name__ in ("DiceRow", "SessionRow")] != before
    assert await every_report(studio.database, game, offline) == before
    assert await versions_of(studio.database, game) == [version, version + 1]
    await rebuild(studio.database, await studio.row(game))
    assert await versions_of(studio.database, game) == [version]


async def test_play_writes_no_read_models_and_erasing_the_game_removes_them(studio):
    game = studio.new_game()
    assert await versions_of(studio.database, game.id) == []
    game.get("/analytics/dice")
    assert await versions_of(studio.database, game.id) != []

    ok(studio.service.request("DELETE", f"/v1/games/{game.id}", studio.key))

    assert await versions_of(studio.database, game.id) == []


async def test_a_game_that_is_erased_while_it_is_caught_up_is_left_out(studio, small_batches):
    offline = bot_game("chronicle", seed=4, acts=150)
    game = await studio.store(offline)
    reporting = asyncio.create_task(every_report(studio.database, game, offline))
    while not await versions_of(studio.database, game):
        assert not reporting.done()

    await delete_game(studio.database, game)

    assert await reporting == []


async def test_chronicler_rebuild_mends_damaged_read_models(studio):
    game = studio.new_game()
    game.hero()
    game.play("chronicle.roll", "ana", character="mira", stat="wits")
    right = game.get("/analytics/dice")
    await studio.database.fetch("UPDATE dice_tallies SET sixes = 99 WHERE game = $1", game.id)
    assert game.get("/analytics/dice") != right

    chronicler("rebuild", game.id, database_url=studio.service.database_url)

    assert game.get("/analytics/dice") == right


async def test_the_rows_of_every_read_model_go_with_their_checkpoint(database):
    tables = await database.fetch(r"SELECT tablename FROM pg_tables WHERE tablename LIKE '%\_tallies'")
    ((emptied,),) = await database.fetch("SELECT tgargs FROM pg_trigger WHERE tgname LIKE 'tallies_go_with%'")

    assert {f"{kind}_tallies" for kind in emptied.decode().split("\0")[:-1]} == {name for (name,) in tables}


async def test_deleting_a_game_deletes_its_read_models_and_no_others(studio):
    offline = bot_game("chronicle", seed=1, acts=40)
    gone, kept = await studio.store(offline), await studio.store(offline)
    await every_report(studio.database, gone, offline)
    rows = await every_report(studio.database, kept, offline)

    await delete_game(studio.database, gone)

    assert await versions_of(studio.database, gone) == []
    assert await every_report(studio.database, kept, offline) == rows
