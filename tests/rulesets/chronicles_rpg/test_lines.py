"""A client can draw dice and outcomes from an act's `lines`, without reading its words."""

import re

from service.rules.testing import bot_game


def dice(played):
    lines = [line for line in played.act["lines"] if "dice" in line]
    return [(line["label"], [(die["face"], die.get("success", False)) for die in line["dice"]]) for line in lines]


def outcomes(played):
    return [(line["outcome"], line["tone"]) for line in played.act["lines"] if "outcome" in line]


def test_dice_succeed_by_the_threshold_of_their_own_roll(either):
    roll = either.pc(wit=2).gets("roll", talent="wit", threshold=5, dice=[4, 5])
    assert dice(roll) == [("Mira rolls Wit", [(4, False), (5, True)])]
    assert outcomes(roll) == [("Success", "good")]


def test_a_reroll_in_a_later_act_keeps_that_threshold(either):
    mira = either.pc(wit=2, awakened="Bold")
    roll = mira.gets("roll", talent="wit", threshold=5, dice=[4, 1])
    assert dice(mira.empower(roll=roll.number, dice=[4, 5])) == [
        ("The reroll leaves Mira with", [(4, False), (5, True)])
    ]


def test_a_defence_against_goons_is_marked_by_their_number(table):
    mira, goons = table.pc(force=2), table.goons(2)
    goons[0].attacks(mira)
    assert dice(mira.defend(dice=[3, 2])) == [("Mira rolls Force", [(3, True), (2, False)])]


def test_no_single_die_of_an_opposed_roll_is_a_success(table):
    table.load(defence=[6, 5])
    blow = table.pc().attacks(table.nc(), [5])
    assert [success for _, faces in dice(blow) for _, success in faces] == [False] * 3
    assert outcomes(blow) == [("Miss", "bad")]


def test_every_sentence_that_shows_faces_carries_them():
    lines = [line for act in bot_game("chronicles_rpg", 3, 200).acts() for line in act["lines"]]
    showing = [line for line in lines if re.search(r"(:|with|shows)( [1-6])+( \(\d Criticals?\))?\.$", line["text"])]
    assert len(showing) > 30
    assert [line for line in showing if "dice" not in line] == []
