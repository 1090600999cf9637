"""The order of turns, and playing from the list of actions."""

from random import Random

import pytest

from service.rules.testing import refused
from tests.rulesets.freeform.play import Table


def test_the_highest_goes_first_and_ties_go_in_the_order_given(table):
    table.does("start_fight", initiative={"Oren": 3, "mira": "@dex", "ogre": "d4+@str"})

    assert table.turns(4) == [(1, "ogre"), (1, "oren"), (1, "mira"), (2, "ogre")]


def test_a_bad_initiative_is_refused_at_its_place(table):
    with refused("invalid_field") as caught:
        table.does("start_fight", initiative={"mira": "d20", "Oren": "d20 adv"})

    assert caught.value.extra["field"] == "initiative.Oren"


def test_a_player_ends_only_their_own_turn(table):
    table.fight("mira", "oren")
    with refused("not_your_character"):
        table.does("end_turn", "ben")
    with refused("not_your_turn"):
        table.does("end_turn", "ben", character="oren")

    table.does("end_turn", "ana")

    assert table.turn == (1, "oren")


@pytest.mark.parametrize("how", ["remove_character", "leave_fight", "falls"])
@pytest.mark.parametrize("who", ["mira", "oren", "ogre"])
def test_one_who_goes_makes_nobody_act_twice_or_miss_a_turn(how, who):
    table, order = Table(down_at_zero="HP"), ["mira", "oren", "ogre"]
    table.fight(*order)
    table.turns(1)

    table.adjusts(who, to=0) if how == "falls" else table.does(how, character=who)

    expected = [(round, id) for round in (1, 2) for id in order if id != who and (round, id) != (1, "mira")]
    assert table.turns(len(expected)) == expected


def test_the_fallen_keep_their_turns_unless_the_game_says_otherwise(table):
    table.fight("mira", "oren")
    table.adjusts("mira", to=0)
    assert table.turn == (1, "mira")

    table.play("change_settings", settings={"down_at_zero": "hp"})
    assert table.turn == (1, "oren")
    table.adjusts("oren", to=0)
    assert table.acts()[-1]["text"].endswith("Oren is down. Oren's turn ends.")
    assert table.turn is None
    table.adjusts("mira", amount=1)
    assert table.turn == (2, "mira")


@pytest.mark.parametrize(("initiative", "turns"), [(30, [(2, "ogre"), (2, "mira")]), (1, [(1, "ogre"), (2, "mira")])])
def test_a_latecomer_acts_when_their_place_comes_round(table, initiative, turns):
    table.fight("mira", "oren")
    table.turns(1)

    table.does("join_fight", character="ogre", initiative=initiative)

    assert table.turns(3) == [(1, "oren"), *turns]


def test_leaving_and_coming_back_buys_no_second_turn(table):
    table.fight("mira", "oren")
    table.does("leave_fight", "ana", character="mira")
    table.does("join_fight", "ana", character="mira", initiative=1)

    assert table.turns(3) == [(1, "oren"), (2, "oren"), (2, "mira")]


def test_after_a_change_of_initiative_the_rounds_follow_what_was_played(table):
    fight = table.fight("mira", "oren", "ogre")
    table.turns(6)

    ruling = table.amend(fight, initiative={"mira": 1, "oren": 2, "ogre": 3})

    assert table.turn == (3, "ogre")
    assert ruling["events"][0]["waived"] == []


def test_a_roll_is_offered_again_and_as_damage(table):
    roll = table.rolls("d8+3 axe", "ogre", dice=[4])

    mine, theirs = ([one["label"] for one in table.actions(by)] for by in ("ana", "gm"))

    assert {f"Mira: lose 7 hp (axe in act {roll})", "Mira: roll d20+@dex"} <= set(mine)
    assert not any("gain" in label or "Ogre" in label for label in mine)
    assert {"Ogre: roll d8+3 (axe)", "Start a fight"} <= set(theirs)


def test_random_picks_from_the_lists_finish_a_fight():
    table, rng = Table(down_at_zero="hp"), Random(1)
    table.apply(next(one["command"] for one in table.actions() if one["label"] == "Start a fight"))

    while table.table.combat:
        assert table.head < 600
        over = not table.hp("ogre") or not (table.hp("mira") or table.hp("oren"))
        listed = [(by, one) for by in ("gm", "ana", "ben") for one in table.actions(by)]
        by, action = rng.choice([pair for pair in listed if (pair[1]["label"] == "End the fight") == over])
        table.apply(action["command"], by)
