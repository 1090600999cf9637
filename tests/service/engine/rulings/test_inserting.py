"""The GM plays what was forgotten, where it belonged."""

import pytest

from service.rules.testing import refused
from tests.service.audit.second_verifier import verify as second_verifier
from tests.support.exports import export_of, file_of, verified

DAMAGE = {"type": "chronicle.take_damage", "character": "mira"}
ROLL = {"type": "chronicle.roll", "character": "mira", "stat": "wits"}


def hurt(game, amount):
    return game.apply(DAMAGE | {"amount": amount}).act.number


def insert(game, before, command, **fields):
    return game.play("insert", before=before, command=command, **fields)


def mira(game, **when):
    return game.state(**when)["sheets"]["mira"]


def corrected(game, number, by="gm"):
    (act,) = (act for act in game.acts(by, "corrected") if act["number"] == number)
    return act


def test_she_had_been_healed_before_the_blow_that_felled_her(game):
    hurt(game, 6)
    blow = hurt(game, 9)
    assert mira(game)["down"]

    ruling = insert(game, blow, {"type": "chronicle.heal", "character": "mira", "amount": 4}, reason="The potion")

    assert (mira(game)["hp"], mira(game)["down"]) == (3, False)
    assert ruling["text"].startswith(f"gm inserts what was forgotten before act {blow}: The potion. It reads: ")
    assert "Mira is at 12/14 HP." in ruling["text"]
    game.play("redo", ruling=ruling["number"])
    assert mira(game)["down"]
    assert "inserted" not in corrected(game, blow)


def test_insertions_show_at_their_act_in_the_order_made(game):
    note = game.play("note", "ana", text="Ouch")["number"]
    first, second = (insert(game, note, DAMAGE | {"amount": amount})["number"] for amount in (1, 2))

    act = corrected(game, note, "ben")

    assert [(one["ruling"], one["member"], one["command"]["amount"]) for one in act["inserted"]] == [
        (first, "gm", 1),
        (second, "gm", 2),
    ]
    assert (act["member"], "status" in act) == ("ana", False)
    assert act["text"].index("13/14") < act["text"].index("11/14") < act["text"].index("ana: Ouch")
    assert [mira(game, at=at, history="corrected")["hp"] for at in (note - 1, note)] == [14, 11]
    assert [one["number"] for one in game.acts(history="corrected")] == list(range(1, game.head + 1))


def test_an_insertion_outlasts_its_act_as_the_gms(game):
    note = game.play("note", "ana", text="Ouch")["number"]
    insert(game, note, DAMAGE | {"amount": 3})

    undo = game.play("undo", acts=[note])["number"]

    act = corrected(game, note)
    assert (act["member"], act["command"]["amount"], "Ouch" in act["text"], "status" in act) == ("gm", 3, False, False)
    insert(game, note, DAMAGE | {"amount": 1})
    assert (mira(game)["hp"], game.acts()[note - 1]["ruling"]) == (10, undo)


def test_its_dice_are_ruled_and_the_same_every_time_and_its_act_keeps_its_own(game):
    played = game.apply(ROLL | {"nonce": "mine"}, "ana").act
    plan = game.preview("insert", before=played.number, command=ROLL)
    hurt(game, 1)

    game.play("redo", ruling=insert(game, played.number, ROLL)["number"])
    game.play("rotate_seeds")
    insert(game, played.number, ROLL)

    inserted, own = corrected(game, played.number)["draws"]
    assert (inserted, inserted["source"]) == (plan["revisions"][0]["draws"][0], "ruled")
    assert (own["label"], tuple(own["faces"])) == ("pool", played.draws[0].faces)
    assert inserted["label"] != "pool"


def test_later_commands_name_its_roll_by_the_rulings_number(game):
    game.play("chronicle.edit_sheet", character="mira", luck=1)
    note = game.play("note", text="A pause")["number"]
    ruling = insert(game, note, ROLL | {"dice": [5, 1, 1, 1]})["number"]

    spent = game.play("chronicle.spend_luck", "ana", roll=ruling)

    assert "success" in [event.get("outcome") for event in spent["events"]]
    assert game.preview("redo", ruling=ruling)["moot"] == [spent["number"]]


def test_an_insertion_that_breaks_acts_needs_cascade_and_can_itself_be_broken(game):
    blow = hurt(game, 1)
    removal = {"type": "chronicle.remove_character", "character": "mira"}
    with refused("ruling_breaks_acts", 409):
        insert(game, blow, removal)
    ruling = insert(game, blow, DAMAGE | {"amount": 2})["number"]

    plan = game.preview("undo", acts=[blow - 1])

    assert [broken["act"] for broken in plan["broken"]] == [ruling, blow]


@pytest.mark.parametrize(
    ("before", "command"),
    [
        (1, DAMAGE | {"amount": 1}),
        (8, DAMAGE | {"amount": 1}),
        (9, DAMAGE | {"amount": 1}),
        (6, DAMAGE | {"amount": 1}),
        (7, {"type": "undo", "acts": [6]}),
        (7, {"type": "answer", "prompt": "7.luck", "option": "spend"}),
        (7, {"type": "reveal", "act": 6}),
        (7, {"type": "start_session"}),
        (7, {"type": "rotate_seeds"}),
        (7, {"type": "add_member", "id": "eve", "role": "gm"}),
        (7, {"type": "request_ruling", "ruling": {"type": "undo", "acts": [6]}}),
        (7, {"type": "note", "text": "Psst", "to": ["ana"]}),
        (7, ROLL | {"visibility": "blind"}),
        (7, ROLL | {"nonce": "mine"}),
    ],
)
def test_what_cannot_be_inserted(game, before, command):
    blow = hurt(game, 1)
    game.play("note", text="Hush", visibility="blind")
    assert game.play("undo", acts=[blow])["number"] == 9

    with refused("cannot_insert", 409):
        insert(game, before, command)


def test_a_player_cannot_insert(game):
    with refused("gm_only", 403):
        insert(game, hurt(game, 1), DAMAGE | {"amount": 1}, by="ana")


@pytest.mark.parametrize("by", ["gm", "ana"])
def test_an_export_with_insertions_verifies_as_version_1_with_their_dice_checked(game, by):
    rolled = game.apply(ROLL | {"nonce": "mine"}, "ana").act.number
    note = game.play("note", text="A pause")["number"]
    game.play("undo", acts=[note])
    insert(game, rolled, ROLL)
    insert(game, note, ROLL | {"dice": [1, 2, 3, 4]})
    game.play("redo", ruling=insert(game, note, {"type": "roll_dice", "expression": "2d20"})["number"])
    game.play("rotate_seeds")

    export = export_of(game, by)

    assert verified(export).dice.checked == 4 + 4 + 2
    second_verifier(file_of(export))
