"""Faults that users of other tabletop software have met."""

import unicodedata

import pytest

from service.rules.testing import refused
from tests.rulesets.valoria.play import PASS, Table


def test_undo_across_a_bound_restores_what_was_there(table):
    mira = table.character("mira", wounds=3)

    table.undo(mira.does("take_wounds", amount=9))
    assert (mira.wounds, mira.condition) == (3, "light")
    table.undo(mira.does("heal", by="gm", amount=9))
    assert mira.wounds == 3


def test_consequences_go_with_their_cause(table):
    mira, orc = table.character("mira", traditions=["clubs"], holding=["Joker"]), table.foe("orc", body=1)
    table.fight(mira, orc)
    cast = mira.casts("Joker", spell="AC", target=orc, wild=1)
    mira.ends_turn()
    assert (orc.condition, mira.wounds, table.turn) == ("incapacitated", 1, "mira")

    ruling = table.undo(cast)

    assert (orc.wounds, mira.wounds, mira.hand, table.turn) == (0, 0, ["red_joker"], "orc")
    assert "Orc is unhurt, not incapacitated: 4 -> 0 Wounds." in ruling["text"]
    assert "Mira's hand gains the Red Joker." in ruling["text"]


@pytest.mark.parametrize("going", ["a", "b", "c", "d"])
@pytest.mark.parametrize(
    ("command", "fields"), [("remove_character", {}), ("leave_fight", {}), ("take_wounds", {"amount": 9})]
)
def test_nobody_acts_twice_or_is_skipped_when_a_combatant_goes(table, going, command, fields):
    table.fight(*(table.character(id) for id in "abcd"))
    table.does("end_turn")

    table.does(command, character=going, **fields)

    turns = []
    while table.combat["round"] < 3:
        turns.append(table.turn)
        table.does("end_turn")
    assert turns == [id for id in "bcd" + "abcd" if id != going]


def test_a_latecomer_ahead_of_the_turn_takes_nobody_elses(table):
    a, b, c, late = (table.character(id, body=5) for id in ("a", "b", "c", "late"))
    table.fight(a, b, c)
    a.ends_turn()

    late.does("join_fight", dice=PASS)

    assert [table.does("end_turn").command["character"] for _ in range(5)] == ["b", "late", "c", "late", "a"]


def test_leaving_and_coming_back_earns_no_second_turn(table):
    a, b = table.character("a"), table.character("b")
    table.fight(a, b)

    a.does("leave_fight", by="gm")
    a.does("join_fight", dice=PASS)
    b.ends_turn()

    assert (table.combat["round"], table.turn) == (2, "a")


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Šakal", unicodedata.normalize("NFD", "Šakal")),
        ("Šakal", "ŠAKAL"),
        ("Bob the Barbarian", " bob the barbarian "),
        ("O'Neil", "o\N{RIGHT SINGLE QUOTATION MARK}neil"),
    ],
)
def test_names_match_as_people_type_them(table, name, typed):
    table.character("hero").does("edit_sheet", name=name)

    assert table.does("roll", character=typed, attribute="Body").command["character"] == "hero"


def test_two_goblins_are_an_error_that_lists_both(table):
    for id in ("g1", "g2"):
        table.does("add_enemy", id=id, bestiary="goblin")

    with refused("ambiguous_name") as refusal:
        table.character("mira").attacks("Goblin")
    assert refusal.value.extra["matches"] == ["g1", "g2"]


def test_blind_rolls_of_different_sizes_look_alike():
    def seen(attribute):
        table = Table()
        table.character("mira", body=3, mind=8).rolls(attribute, by="gm", visibility="blind")
        return table.everything_seen("ana")

    assert seen("body") == seen("mind")


def test_an_open_counterspell_is_in_the_first_state_that_a_client_gets(table):
    mira = table.character("mira", traditions=["clubs"], holding=["2C"])
    table.foe("witch", traditions=["clubs"], holding=["5C"]).casts("5C", target=mira)

    (prompt,) = table.state("ana")["prompts"]

    assert (prompt["members"], [option["id"] for option in prompt["options"]]) == (["ana"], ["2_of_clubs", "pass"])
