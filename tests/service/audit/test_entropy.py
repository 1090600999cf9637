"""Dice that follow from a player's `entropy`, and opening the seeds during play."""

import json

import pytest

from events.dice import Origin
from events.refusals import Refusal
from service.audit.format import BadExport
from service.rules.testing import OfflineGame
from tests.support.exports import export_of, forged, verified
from tests.support.service import MIRA, problem

ROLL = {"type": "chronicle.roll", "character": "mira", "stat": "wits", "accept": True}
DICE = {"type": "roll_dice", "expression": "12d20"}
MINE = {"entropy": "9f2c41d7", "seed": 1}


def table():
    game = OfflineGame("chronicle", seed=5)
    game.play("chronicle.create_hero", **MIRA)
    return game


def faces(act):
    return [face for draw in act["draws"] for face in draw["faces"]]


def refusal(game, by="ana", **command):
    with pytest.raises(Refusal) as refused:
        game.play(**command, by=by)
    return refused.value.code


@pytest.mark.parametrize("command", [ROLL, DICE, DICE | {"visibility": "private"}])
def test_neither_filler_acts_nor_a_nonce_choose_the_dice(command):
    plain, stuffed = table(), table()
    for _ in range(5):
        stuffed.play("note", text="Filler", visibility="private")

    rolled = plain.play(**command, **MINE, by="ana")

    assert faces(stuffed.play(**command, **MINE, nonce="other", by="ana")) == faces(rolled)
    plain.play("rotate_seeds")
    assert verified(export_of(plain)).dice.checked == len(faces(rolled))


def test_the_dice_differ_by_member_and_by_string():
    game = table()
    rolls = [("ana", "one"), ("ben", "one"), ("ana", "two")]

    assert len({tuple(faces(game.play(**DICE, by=by, entropy=one, seed=1))) for by, one in rolls}) == 3


def test_entropy_needs_the_live_seed_which_the_state_shows():
    game = table()
    rotation = game.play("rotate_seeds")["number"]

    assert game.state(by=None)["seed"] == rotation
    assert refusal(game, **DICE, **MINE) == "stale_seed"
    assert refusal(game, **DICE, entropy="alone") == refusal(game, **DICE, seed=rotation) == "missing_field"
    assert "entropy" not in game.play(**DICE, entropy=None, seed=None)["command"]


def test_a_string_rolls_once_under_a_seed_whatever_rulings_do():
    game = table()
    game.play("undo", acts=[game.play(**DICE, **MINE, by="ana", visibility="blind")["number"]])

    assert refusal(game, **ROLL, **MINE) == "entropy_used"
    game.play(**ROLL, entropy=MINE["entropy"], seed=game.play("rotate_seeds")["number"], by="ana")


def test_an_amendment_keeps_the_entropy_and_adds_dice_that_it_does_not_give():
    game = table()
    rolled = game.play(**DICE, **MINE, by="ana")
    larger = DICE | {"expression": "24d20"}

    (revision,) = game.preview("amend", act=rolled["number"], command=larger)["revisions"]

    default = Origin(rolled["number"])
    added = [default.face(game.position.seeds.open, "expression.d20.1", index, 20) for index in range(12, 24)]
    assert (faces(revision), revision["command"]["entropy"]) == (faces(rolled) + added, MINE["entropy"])
    game.play("rotate_seeds")
    game.play("amend", act=rolled["number"], command=larger | MINE)
    other = larger | {"entropy": "other", "seed": 1}
    assert refusal(game, "gm", type="amend", act=rolled["number"], command=other) == "cannot_amend"
    assert refusal(game, "gm", type="insert", before=rolled["number"], command=other) == "cannot_insert"
    game.play("rotate_seeds")
    assert verified(export_of(game)).dice.checked == 24


def test_verify_refuses_a_string_used_twice_a_retired_seed_and_the_wrong_version():
    game = table()
    game.play(**DICE, **MINE, by="ana")
    game.play(**DICE, entropy="other", seed=1, by="ana")
    lines = export_of(game)

    for lie, complaint in [
        (forged(lines, game.head, lambda act: act["command"].update(MINE)), "has used that"),
        (forged(lines, game.head, lambda act: act["command"].update(seed=2)), "the live seed"),
        ([lines[0] | {"version": 1}, *lines[1:]], "version 1 cannot"),
    ]:
        with pytest.raises(BadExport, match=complaint):
            verified(lie)


def test_a_string_is_used_for_every_node_and_a_keyed_retry_gives_the_first_act(game, second_node):
    key = {"Idempotency-Key": "once"}
    first = game.play(**DICE, **MINE, by="ana", headers=key)
    game.play("undo", acts=[first["number"]])
    there = game.on(second_node)

    assert problem(there.attempt(**DICE, **MINE, by="ana"), 409) == "entropy_used"
    there.play(**DICE, **MINE, by="ben")
    game.play("rotate_seeds")
    assert there.play(**DICE, **MINE, by="ana", headers=key)["hash"] == first["hash"]


def test_an_export_is_version_2_only_for_those_whose_file_shows_entropy(game):
    def versions():
        files = [game.request("GET", "/export", by).content for by in ("gm", "ana", "ben")]
        assert all(map(verified, files))
        return [json.loads(file.splitlines()[0])["version"] for file in files]

    game.play("note", text='"entropy":"in a note"')
    game.play("define_content", content={"spells": {"entropy": {"name": "entropy", "damage": 1}}})
    assert versions() == [1, 1, 1]
    blind = game.play(**DICE, **MINE, by="ana", visibility="blind")
    assert versions() == [2, 1, 1]
    game.play(**DICE, entropy="other", seed=1, by="ana", visibility="private")
    assert versions() == [2, 2, 1]
    game.play("reveal", act=blind["number"])
    assert versions() == [2, 2, 2]


def test_any_member_can_open_the_dice_but_only_the_gm_as_often_as_they_like(game):
    game.seat("sam", "spectator")
    game.play(**DICE, by="ana")
    game.play("rotate_seeds", "sam")

    assert verified(game.request("GET", "/export", "ana").content).dice.checked == 12
    assert problem(game.attempt("rotate_seeds", "ana"), 409) == "nothing_to_open"
    game.play(**DICE, by="ana")
    too_soon = game.attempt("rotate_seeds", "ana")
    assert (problem(too_soon, 429), 0 < int(too_soon.headers["retry-after"]) <= 60) == ("opened_lately", True)
    game.play("rotate_seeds")
    game.play("rotate_seeds")
