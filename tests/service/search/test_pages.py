"""Whatever rulings have been made, and whatever a node has indexed or remembered, a page says what the log says."""

from random import Random

import pytest

from service.engine.history import History
from service.live.past import Past
from service.rules.registry import RULESET_IDS
from service.rules.testing import OfflineGame, bot_game
from service.search.words import BLOCK
from service.store.log import GameLog
from tests.support.rulings import make_random_ruling
from tests.support.service import ok


def paged(studio, game, by, order="asc", **params):
    acts, cursor = [], {}
    while None not in cursor.values():
        headers = {"Chronicler-Member": by} if by else {}
        query = params | cursor | {"order": order}
        page = ok(studio.service.request("GET", f"/v1/games/{game}/acts", studio.key, headers, params=query))
        acts, cursor = acts + page["acts"], {"after" if order == "asc" else "before": page["next"]}
        assert len(page["acts"]) <= params.get("limit", 100)
    return told(acts if order == "asc" else acts[::-1])


def told(acts):
    return [(act["number"], act["text"], act.get("status"), act.get("ruling")) for act in acts]


@pytest.mark.parametrize("ruleset", RULESET_IDS)
async def test_pages_and_searches_follow_play_and_rulings(studio, ruleset):
    offline, rng = bot_game(ruleset, seed=3, acts=BLOCK - 10), Random(3)
    game = await studio.store(offline)
    for by in ("ana", "gm", "ana"):
        for depth in (130, 20):
            make_random_ruling(offline, rng, depth)
            for _ in range(6):
                offline.bot_move(rng)
        await studio.store(offline, game)
        for history in ("played", "corrected"):
            acts, order = offline.acts(by, history), rng.choice(["asc", "desc"])
            recent = [act for act in acts if act["number"] > BLOCK - 150]
            words = rng.choice([act["text"].split() for act in recent])[:2]
            wanted = [word.strip('"().,:;').casefold() for word in words]
            hits = [act for act in acts if all(word in act["text"].casefold() for word in wanted)]
            bens = [act for act in recent if "ben" in [one["member"] for one in (act, *act.get("inserted", ()))]]

            def found(by=by, order=order, history=history, **params):
                return paged(studio, game, by, order, history=history, **params)

            assert found(after=BLOCK - 150, limit=60) == told(recent)
            assert found(q=" ".join(words).upper(), limit=40) == told(hits)
            assert found(member="ben", after=BLOCK - 150) == told(bens)

    past = Past(studio.database, game, offline.ruleset)
    whole = History(offline.ruleset, GameLog(studio.database, game, offline.ruleset))
    for upto, as_of in (sorted(rng.sample(range(BLOCK - 150, offline.head + 1), 2)) for _ in range(3)):
        assert await past.state(upto, as_of) == await whole.state(upto, as_of)


async def test_paging_backwards_passes_over_a_long_rewind_and_follows_its_redo(studio):
    offline = OfflineGame("chronicle")
    for number in range(6, 700):
        offline.play("note", "ana", text=f"Line {number}", visibility="blind" if number % 7 == 0 else "public")
    rewind = offline.play("rewind", to=20)["number"]
    game = await studio.store(offline)

    assert [act[0] for act in paged(studio, game, "ben", "desc", history="corrected", limit=5)] == [*range(1, 21), 700]
    assert await Past(studio.database, game, offline.ruleset).gone(0, rewind, rewind) == set(range(21, rewind))

    offline.play("redo", ruling=rewind)
    await studio.store(offline, game)
    assert paged(studio, game, "ben", "desc", history="corrected", limit=300) == told(offline.acts("ben", "corrected"))
