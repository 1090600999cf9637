"""A member's reports count only what they may see."""

import json
from random import Random

import pytest

from service.analytics.reports import REPORTS
from service.rules.registry import RULESET_IDS
from service.rules.testing import OfflineGame, bot_game
from tests.support.rulings import make_random_ruling
from tests.support.service import MIRA, problem

WEAPON = {"kind": "weapon", "name": "Wit", "damage": 5, "stat": "presence"}
NOISE = ("game", "time", "hash", "started", "ended", "minutes")


def everything_counted(studio, game, by, **params):
    rows = [row for report in REPORTS for row in studio.rows(report.name, game, by, **params)]
    rows += map(json.loads, studio.request("events", game, by, **params).content.splitlines())
    return [{name: value for name, value in row.items() if name not in NOISE} for row in rows]


def twin(armour, blind, private_dice):
    """The amendment restates the attack in one twin only, and nobody but the GM can tell."""
    game = OfflineGame("chronicle")
    game.play("chronicle.create_hero", **MIRA)
    game.play("chronicle.create_hero", **MIRA | {"id": "oren", "name": "Oren", "owner": "ben"})
    game.play("chronicle.give_item", character="mira", item=WEAPON)
    game.play("start_session")
    game.play(**blind, visibility="blind")
    game.play("undo", acts=[game.play(**blind, visibility="blind")["number"]])
    game.play("chronicle.roll", "ben", character="oren", stat="presence", dice=private_dice, visibility="private")
    ogre = game.play("chronicle.add_enemy", id="ogre", name="Ogre", hp=50, armour=armour, damage=3)
    game.play("chronicle.start_fight")
    game.play("chronicle.attack", "ana", character="mira", enemy="ogre", dice=[6, 6, 3], accept=True)
    game.play("amend", act=ogre["number"], command=ogre["command"] | {"armour": 2 * armour})
    return game


async def test_games_that_differ_only_in_secrets_give_the_same_reports(studio):
    one = await studio.store(twin(0, {"type": "note", "by": "gm", "text": "A trap"}, [1, 1, 3]))
    other = await studio.store(
        twin(2, {"type": "chronicle.roll", "by": "ana", "character": "mira", "stat": "wits"}, [6, 5, 3])
    )

    for by, params in (("ana", {}), ("ana", {"character": "mira"}), (None, {}), ("gm", {"as": "cai"})):
        assert everything_counted(studio, one, by, **params) == everything_counted(studio, other, by, **params) != []
    assert studio.rows("dice", one, "ben") != studio.rows("dice", other, "ben")
    for report in ("dice", "outcomes", "fights", "sessions", "rulings"):
        assert studio.rows(report, one, "gm") != studio.rows(report, other, "gm")


async def test_rulings_do_not_tell_what_became_of_a_hidden_act(studio):
    async def played(**blind):
        """The undo breaks the blind roll only if it is Oren's. To a player, the note that the redo breaks is undone."""
        game = OfflineGame("chronicle")
        game.play("chronicle.create_hero", **MIRA)
        hero = game.play("chronicle.create_hero", **MIRA | {"id": "oren", "name": "Oren"})
        game.play("chronicle.roll", stat="wits", visibility="blind", **blind)
        game.play("undo", acts=[hero["number"]], cascade=True)
        rewind = game.play("rewind", to=game.play("note", text="Wrong room")["number"] - 1)
        game.play("note", text="A trap", visibility="blind")
        game.play("redo", ruling=rewind["number"], cascade=True)
        return await studio.store(game)

    broken, spared = await played(character="oren"), await played(character="mira")

    def fates(game, by):
        return [(row["ruling"], row["undone"], row["broken"]) for row in studio.rows("rulings", game, by)]

    assert everything_counted(studio, broken, "ana") == everything_counted(studio, spared, "ana")
    assert fates(broken, "ana") == [("redo", 2, 0), ("undo", 1, 0)]
    assert fates(broken, "gm") == [("redo", 1, 1), ("undo", 1, 1)]


@pytest.mark.parametrize("ruleset", RULESET_IDS)
async def test_the_feed_holds_just_the_events_of_a_members_own_corrected_log(studio, ruleset):
    offline, rng = bot_game(ruleset, seed=5, acts=150), Random(5)
    for _ in range(3):
        make_random_ruling(offline, rng)
    game = await studio.store(offline)

    for by in ("gm", "ana", None):
        fed = map(json.loads, studio.request("events", game, by).content.splitlines())
        shown = [(act["number"], event) for act in offline.acts(by, "corrected") for event in act["events"]]
        assert [(row["act"], {"type": row["type"], **row["data"]}) for row in fed if row["type"] != "ruled"] == [
            (number, event) for number, event in shown if event["type"] != "ruled"
        ]


# A player's private Miss earns no Luck.
@pytest.mark.parametrize(
    ("visibility", "author_counts", "earned"), [("private", (2, 1, 0), 0), ("blind", (0, 0, 0), 1)]
)
def test_a_secret_roll_counts_once_and_for_everyone_while_it_stands_revealed(game, visibility, author_counts, earned):
    def counted(by):
        dice, outcomes, luck = (
            game.get(f"/analytics/{name}", by)["rows"] for name in ("dice", "outcomes", "resources")
        )
        return (
            sum(row["ones"] for row in dice),
            sum(row["final"] for row in outcomes),
            sum(row["gained"] for row in luck),
        )

    game.hero()
    miss = game.play("chronicle.roll", "ana", character="mira", stat="presence", dice=[1, 1, 3], visibility=visibility)
    hidden = [(2, 1, 0), author_counts, (0, 0, 0)]
    assert [counted(by) for by in ("gm", "ana", "ben")] == hidden

    reveal = game.play("reveal", act=miss["number"])
    assert [counted(by) for by in ("gm", "ana", "ben")] == [(2, 1, earned)] * 3

    game.play("undo", acts=[reveal["number"]])
    assert [counted(by) for by in ("gm", "ana", "ben")] == hidden


def test_only_those_entitled_read_more_than_their_own_view(game, studio):
    assert problem(game.request("GET", "/analytics/dice", "ana", params={"as": "gm"}), 403) == "gm_only"
    for name in ("dice", "events"):
        assert problem(game.service.request("GET", f"/v1/analytics/{name}", game.tokens["gm"]), 403) == "key_only"
        assert problem(studio.request(name, game.id), 404) == "unknown_game"
