"""Faults that players have met in other virtual tabletops."""

import unicodedata

import pytest

from service.rules.testing import refused


def test_undoing_harm_past_a_bound_gives_back_exactly_what_was_there(table):
    mira = table.pc(force=3)
    harm = mira.gets("take_harm", amount=9, group="force")
    assert mira.harm == {"force": 2}
    table.undoes(harm)
    assert mira.pool("force") == 3


def test_consequences_go_with_their_cause(table):
    mira = table.pc()
    first = mira.gets("take_harm", group="essence")
    mira.gets("take_harm", group="essence")
    assert mira.kind == "adversary"

    text = table.undoes(first)["text"]

    assert (mira.kind, mira.owner, mira.crisis) == ("pc", "ana", True)
    assert "Mira is now in Crisis" in text


def test_undoing_a_roll_returns_what_was_spent_on_it_and_breaks_nothing(table):
    mira = table.pc(awakened="Bold", fates=[5], glimpses=1)
    roll = mira.rolls("wit", [1])
    mira.empower(roll=roll.number, dice=[2])
    mira.spend_fate(roll=roll.number, fate=5)
    mira.glimpse()
    table.undoes(roll)
    assert (mira.fates, mira.spotlight.available, mira.glimpses, mira.lag) == ([5], 11, 1, 0)


def test_a_glimpse_is_open_to_a_ruling(table):
    mira = table.pc(glimpses=1)
    mira.rolls("wit", [1])
    table.undoes(mira.glimpse())
    assert (mira.locked, mira.glimpses) == (True, 1)


def test_blind_rolls_of_any_size_look_alike(table_with):
    def seen(talent):
        table = table_with()
        table.pc(force=4, fates=[6]).rolls(talent, visibility="blind")
        return table.game.everything_seen("ana")

    assert seen("force") == seen("wit")


def test_a_first_state_shows_an_open_defence(table):
    mira = table.pc()
    table.nc().attacks(mira)
    assert table.prompt("defend", by="ana")["members"] == ["ana"]


@pytest.mark.parametrize("command", ["remove_character", "leave_fight"])
@pytest.mark.parametrize(("gone", "turns"), [("a", "bcdb"), ("b", "cdac"), ("c", "bdab")])
def test_removing_a_fighter_skips_nobody_and_repeats_nobody(table, command, gone, turns):
    for name in "abcd":
        table.nc(name)
    table.does("start_fight")
    table.does("end_turn")
    table.does(command, character=gone)
    for turn in turns:
        assert table.turn == [turn]
        table.does("end_turn")


def test_undoing_the_end_of_a_turn_keeps_later_turns_in_step(table):
    for name in "abcd":
        table.nc(name)
    table.does("start_fight")
    first, _, _ = (table.does("end_turn") for _ in range(3))
    table.undoes(first)
    assert table.turn == ["d"]


def test_removing_a_target_leaves_no_attack_hanging(table):
    mira = table.pc()
    table.nc().attacks(mira)
    with refused("gm_only"):
        mira.edit_sheet(away=True)
    mira.gets("remove_character")
    assert (table.state["actions"], table.state["prompts"]) == ({}, [])


def test_names_match_as_people_type_them(table):
    for id_, name in [("sakal", "Šakal"), ("neil", "O'Neil"), ("g1", "Goblin"), ("g2", "Goblin")]:
        table.does("add_enemy", id=id_, name=name)
    for asked, id_ in [(unicodedata.normalize("NFD", "ŠAKAL"), "sakal"), (" o'neil ", "neil")]:
        assert table.does("add_tag", character=asked, tag="Seen").act["command"]["character"] == id_
    with refused("ambiguous_name") as refusal:
        table.does("take_harm", character="goblin")
    assert refusal.value.extra["matches"] == ["g1", "g2"]
