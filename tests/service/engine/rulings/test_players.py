"""What a player may take back, and what no ruling may do to them."""

import pytest

from service.rules.testing import OfflineGame, refused
from tests.support.service import MIRA


def slip(game):
    return game.play("chronicle.take_damage", "ana", character="mira", amount=9)["number"]


def test_table_talk_does_not_end_the_right_to_undo(game):
    mistake = slip(game)
    game.play("note", "ben", text="lol")
    game.play("note", "gm", text="Really?", to=["ana"])
    game.play("undo", "ana", acts=[game.play("note", "ana", text="oops")["number"]])

    game.play("undo", "ana", acts=[mistake])

    assert game.state()["sheets"]["mira"]["hp"] == 14


@pytest.mark.parametrize(
    ("by", "command"),
    [
        ("ben", {"type": "roll_dice", "expression": "d6"}),
        ("ana", {"type": "chronicle.roll", "character": "mira", "stat": "wits", "visibility": "private"}),
        ("gm", {"type": "chronicle.take_damage", "character": "mira", "amount": 1}),
    ],
)
def test_play_does(game, by, command):
    mistake = slip(game)
    game.apply(command, by)

    with refused("gm_only", 403):
        game.play("undo", "ana", acts=[mistake])


def test_an_undo_does_not_tell_a_secret_note_from_a_secret_roll_that_it_breaks():
    def seen(secret):
        game = OfflineGame("chronicle")
        made = game.play("chronicle.create_hero", "ana", **MIRA)["number"]
        game.apply(secret | {"visibility": "blind"})
        return game.preview("undo", "ana", acts=[made]), game.play("undo", "ana", acts=[made])["text"]

    assert seen({"type": "note", "text": "x"}) == seen({"type": "chronicle.roll", "character": "mira", "stat": "wits"})


@pytest.fixture
def death(game):
    game.play("chronicle.take_damage", character="mira", amount=14)
    return game.play("chronicle.die", "ana", character="mira")["number"]


def test_a_death_that_its_player_took_back_cannot_be_brought_back(game, death):
    undo = game.play("undo", "ana", acts=[death])["number"]

    for ruling in ({"type": "redo", "ruling": undo}, {"type": "rewind", "to": death}):
        with refused("consent_needed", 403) as caught:
            game.apply(ruling)
        assert f"act {death}" in caught.value.detail
    assert not game.state()["sheets"]["mira"]["dead"]


def test_nor_one_that_the_gm_undid_at_their_request(game, death):
    request = game.play("request_ruling", "ana", ruling={"type": "undo", "acts": [death]})["number"]
    undo = game.play("answer", prompt=f"{request}.ruling", option="approve")["number"]

    with refused("consent_needed", 403):
        game.play("redo", ruling=undo)


def test_the_gm_cannot_insert_it_but_can_take_back_their_own_undo_of_it(game, death):
    undo = game.play("undo", acts=[death])["number"]
    with refused("consent_needed", 403):
        game.play("insert", before=death, command={"type": "chronicle.die", "character": "mira"})

    game.play("redo", ruling=undo)

    assert game.state()["sheets"]["mira"]["dead"]


def test_a_players_undo_of_what_needs_no_consent_can_be_taken_back(game):
    game.play("redo", ruling=game.play("undo", "ana", acts=[slip(game)])["number"])

    assert game.state()["sheets"]["mira"]["hp"] == 5
