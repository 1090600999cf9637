"""`q` finds what the asker reads, and its index holds nothing that must be erasable elsewhere."""

import asyncio

import pytest

from projections.views import ANY_GM
from service.rules.registry import ruleset_named
from service.search.indexer import Indexer
from service.store.games import game_row
from service.store.read_models import Checkpoint
from service.store.rulings import rulings_reaching
from service.store.search import Block, extend, forget_text, open_index
from service.upkeep.rebuilding import rebuild
from tests.support.service import ok, problem

NOTES = (
    "The \u0160akal waits by the Stra\u00dfe.",
    "\u53e4\u3044\u7adc\u304c\u76ee\u3092\u899a\u307e\u3059",
    "O\u2019Neil's crate is 100% dry",
)


def found(game, q, by="gm", **params):
    return [act["number"] for act in game.acts(by, q=q, **params)]


def note(game, text, by="gm", **fields):
    return game.play("note", by, text=text, **fields)["number"]


async def stored(database, game):
    rows = await database.fetch("SELECT * FROM search_blocks WHERE game = $1", game.id)
    return b"".join(row["mentions"] + row["words"] + row["acts"] for row in rows)


@pytest.fixture(scope="module")
def noted(service):
    game = service.new_game()
    return game, [note(game, text) for text in NOTES]


@pytest.mark.parametrize(
    ("q", "hits"),
    [
        ("S\u030cAKAL", [0]),
        ("  strasse, WAITS ", [0]),
        ("\uff37\uff21\uff29\uff34\uff33", [0]),
        ("\u7adc", [1]),
        ("\u76ee\u3092 \u53e4\u3044", [1]),
        ('"o\'neil"', [2]),
        ("rat", [2]),
        ("%", [2]),
        ("cr_te", []),
        ("crate waits", []),
    ],
)
def test_every_word_is_found_in_any_case_form_or_script(noted, q, hits):
    game, numbers = noted

    assert found(game, q) == [numbers[hit] for hit in hits]


@pytest.mark.parametrize(
    ("params", "detail"),
    [
        ({"q": " "}, "`q` cannot be blank."),
        ({"order": "dsc"}, "`order` cannot be 'dsc'. Did you mean `desc`?"),
        ({"before": -1}, "`before` must be at least 0."),
        ({"limit": "many"}, "`limit` must be a whole number."),
    ],
)
def test_a_bad_parameter_is_refused_plainly(noted, params, detail):
    answer = noted[0].request("GET", "/acts", params=params)

    assert (problem(answer, 422), answer.json()["detail"]) == ("invalid_field", detail)


async def test_members_are_found_by_their_present_names_which_the_index_never_holds(game, database):
    ok(game.request("PATCH", "/members/ana", json={"name": "Quillon Vane"}))
    said = note(game, "Hello", "ana")
    assert found(game, "quillon hello") == [said]

    ok(game.request("PATCH", "/members/ana", json={"name": "Zephyrine"}))

    assert (found(game, "quillon"), found(game, "zephyr hello"), found(game, "ana hello")) == ([], [said], [])
    assert [act["number"] for act in game.acts(member="zephyrine")] == [said]
    index = await stored(database, game)
    assert (b"hello" in index, b"quillon" in index, b"zephyr" in index) == (True, False, False)


def test_a_whisper_is_found_by_those_who_hear_it_in_their_present_role(game):
    game.seat("cai")
    whisper = note(game, "The butler", "ana", to=["ben"])

    assert [found(game, "butler", by) for by in ("gm", "ana", "ben", "cai")] == [[whisper]] * 3 + [[]]
    assert (found(game, "secret", "cai"), game.acts("cai", member="ana")) == ([whisper], [])
    assert found(game, "butler", **{"as": "cai"}) == []
    ok(game.request("PATCH", "/members/ben", json={"role": "spectator"}))
    assert found(game, "butler", "ben") == []


def test_each_history_is_searched_as_it_reads(game):
    first = note(game, "A heron", "ana")
    assert found(game, "heron", history="corrected") == found(game, "heron") == [first]

    amended = game.play("amend", act=first, command={"type": "note", "text": "An egret"}, reason="Misheard")["number"]
    inserted = game.play("insert", before=first, command={"type": "note", "text": "A splash"})["number"]

    assert [found(game, q) for q in ("heron", "egret", "splash")] == [[first], [amended], [inserted]]
    corrected = [found(game, q, history="corrected") for q in ("heron", "egret splash", "misheard")]
    assert corrected == [[], [first], [amended]]
    assert found(game, "splash", history="corrected", member="gm", type="note") == [first]
    assert found(game, "egret", history="corrected", member="ben") == []


async def test_an_index_is_made_again_by_a_rebuild_and_goes_with_its_game(service, game, database):
    number = note(game, "A heron")
    found(game, "heron")
    before = await stored(database, game)
    await database.fetch("UPDATE search_blocks SET words = '' WHERE game = $1", game.id)

    await rebuild(database, await game_row(database, game.id))

    assert (await stored(database, game), found(game, "heron")) == (before, [number])
    ok(service.request("DELETE", f"/v1/games/{game.id}", service.key))
    assert await stored(database, game) == b""


async def test_no_catch_up_outlasts_or_overtakes_an_erasure(game, database):
    head = game.play("undo", acts=[note(game, "A heron")])["number"]
    indexer = Indexer(database, game.id, ruleset_named("chronicle"), ANY_GM, corrected=False)
    in_flight = await open_index(database, indexer.edition)
    remembered_under = await rulings_reaching(database, game.id, 0, head, head)

    async with database.transaction() as erasure:
        await forget_text(erasure, game.id)
        starting = asyncio.create_task(open_index(database, indexer.edition._replace(corrected=True)))
        blocked = "SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        while not await erasure.fetch(blocked):
            assert not starting.done()

    assert (await starting).checkpoint == (0, 0)
    assert not await extend(database, in_flight, Checkpoint(head, head), Block(0, b"", b"heron", b""))
    assert await stored(database, game) == b""
    assert await rulings_reaching(database, game.id, 0, head, head) != remembered_under
