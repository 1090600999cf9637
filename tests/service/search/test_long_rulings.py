"""A ruling with more revisions than a node handles in one go, and a game that has lost its snapshots."""

import pytest

from events.codec import encode, encoded_ahead
from events.rulings import MANY_REVISIONS, ruled_in
from service.engine.history import History
from service.live.past import Past
from service.rules.testing import OfflineGame
from service.runtime.pacing import LONG_BYTES
from service.store.log import GameLog
from tests.support.service import MIRA, ok


def success_on(face):
    return {"type": "change_settings", "settings": {"success_on": face}}


@pytest.fixture(scope="module")
def offline():
    """Two rulings each restate the rolls in acts 108 to 329, and play goes on to act 420."""
    game = OfflineGame("chronicle")
    game.play("chronicle.create_hero", **MIRA)
    while game.head < 106:
        game.play("note", "ana", text="Before")
    edit = game.play(**success_on(5))["number"]
    while game.head < 329:
        game.play("chronicle.roll", "ana", character="mira", stat="agility")
    for face in (4, 3):
        game.play("amend", act=edit, command=success_on(face), cascade=True)
    while game.head < 420:
        game.play("note", "ana", text="After")
    return game


def test_a_long_ruling_is_written_and_read_in_pieces_as_it_would_be_whole(offline):
    entry = offline.log.rows[329]
    assert len(ruled_in(entry.act).revisions) > MANY_REVISIONS
    assert len(entry.link.whole) > LONG_BYTES

    assert entry.link.whole == encode(encoded_ahead(entry.act)) == encode(entry.act)
    assert offline.ruleset.codec.read_act(entry.link.whole).events == entry.act.events


def test_every_way_of_reading_a_long_ruling_tells_the_same(game, second_node):
    game.hero()
    edit = game.play(**success_on(5))["number"]
    for _ in range(130):
        game.play("chronicle.roll", "ana", character="mira", stat="agility")
    ruling = {"act": edit, "command": success_on(3), "cascade": True}
    plan = game.preview("amend", **ruling)

    with game.stream() as here, game.on(second_node).stream("ana") as there:
        assert next(here)["event"] == next(there)["event"] == "state"
        answer = game.play("amend", **ruling)
        heard = {"gm": next(here)["data"], "ana": next(there)["data"]}

    assert len(plan["revisions"]) > MANY_REVISIONS
    assert (plan["revisions"], plan["text"]) == (answer["events"][0]["revisions"], answer["text"])
    assert (heard["gm"]["events"], heard["gm"]["text"]) == (answer["events"], answer["text"])
    for by, act in heard.items():
        (paged,) = game.get("/acts", by, after=answer["number"] - 1)["acts"]
        assert game.lines("/replay", by, **{"from": answer["number"]})[1] == act == paged | {"patch": act["patch"]}


async def test_a_state_under_long_rulings_decodes_only_the_newest_revisions_near_it(studio, offline, monkeypatch):
    game, codec, decoded = await studio.store(offline), offline.ruleset.codec, []
    past = Past(studio.database, game, offline.ruleset)
    await past.state(301, offline.head)
    read_act = codec.read_act
    monkeypatch.setattr(codec, "read_act", lambda stored: decoded.append(read_act(stored)) or decoded[-1])

    table = await past.state(305, offline.head)

    assert table == await offline.history.state(305, offline.head)
    revised = [(act.number, one.act) for act in decoded if (ruled := ruled_in(act)) for one in ruled.revisions]
    assert revised == [(331, number) for number in range(301, 306)]


async def test_reading_a_game_that_has_no_snapshots_saves_them_as_played(studio, offline):
    game = await studio.store(offline)
    whole = History(offline.ruleset, GameLog(studio.database, game, offline.ruleset))

    async def snapshots():
        rows = await studio.database.fetch("SELECT number FROM snapshots WHERE game = $1 ORDER BY number", game)
        for (number,) in rows:
            assert await whole.state(number, number) == offline.steps[number - 1].after
        return [number for (number,) in rows]

    ok(studio.service.request("GET", f"/v1/games/{game}/state", studio.key))
    assert await snapshots() == [100, 331, 400]

    ok(studio.service.request("GET", f"/v1/games/{game}/state", studio.key, params={"at": 320}))
    assert await snapshots() == [100, 200, 300, 331, 400]


async def test_a_read_from_before_an_erasure_saves_no_snapshot(studio, offline):
    game = await studio.store(offline)
    await studio.database.fetch("UPDATE games SET erased_at = $2 WHERE id = $1", game, offline.head)

    await Past(studio.database, game, offline.ruleset).state(320, 320)

    assert not await studio.database.fetch("SELECT FROM snapshots WHERE game = $1", game)
