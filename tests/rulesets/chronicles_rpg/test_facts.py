"""What the report on fights says of a game."""

import pytest

from tests.support.service import ok

WALL = {"groups": {name: {"name": name.title(), "dice": 4} for name in ("mail", "hide", "shield", "helm", "brand")}}


@pytest.fixture
def game(service):
    return service.new_game("chronicles_rpg")


def does(game, command, **fields):
    return game.play(f"chronicles_rpg.{command}", **fields)


def fights(game, columns, viewer="gm", **params):
    rows = ok(game.request("GET", "/analytics/fights", viewer, params=params))["rows"]
    return [tuple(row[name] for name in columns.split()) for row in rows]


def test_fights_are_grouped_by_bestiary_entry_even_for_an_enemy_that_was_prepared(game):
    does(game, "add_enemy", bestiary="ash-warden", name="Grug")
    game.play("reveal", act=does(game, "add_enemy", bestiary="ash-warden", visibility="blind")["number"])
    does(game, "start_fight")
    does(game, "end_turn")

    assert sorted(fights(game, "enemy")) == [("Ash Warden",), ("Grug",)]
    for viewer in ("gm", "ana"):
        assert fights(game, "bestiary fights met", viewer, by="bestiary") == [("ash-warden", 1, 2)]


def test_harm_before_the_fight_counts_but_not_harm_to_scenery(game):
    does(game, "add_enemy", id="grug", name="Grug", **WALL)
    does(game, "add_enemy", id="bridge", bestiary="rope-bridge")
    does(game, "take_harm", character="bridge", accept=True)
    does(game, "take_harm", character="grug", amount=8, accept=True)
    assert fights(game, "enemy damage_to_enemy fights met") == [("Grug", 8, 0, 0)]

    does(game, "start_fight")
    does(game, "take_harm", character="grug", amount=8, accept=True)
    assert fights(game, "enemy damage_to_enemy fights met") == [("Grug", 16, 1, 1)]


def test_an_enemy_stands_in_a_round_whether_or_not_its_turn_comes(game):
    does(game, "create_character", id="mira", name="Mira", awakened="Nimble")
    does(game, "add_enemy", id="grug", name="Grug", **WALL)
    does(game, "start_fight")
    does(game, "end_round")
    does(game, "add_enemy", id="nob", name="Nob", **WALL)
    does(game, "join_fight", character="nob")
    does(game, "join_fight", character="grug")
    does(game, "end_round")
    does(game, "end_fight")

    assert fights(game, "enemy fights met rounds") == [("Grug", 1, 1, 3), ("Nob", 1, 1, 2)]
