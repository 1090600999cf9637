"""What a Narrator expects of the commands that every ruleset has, and how they read."""

import pytest

from service.rules.testing import refused
from tests.support.marks import rule


@rule("P2")
def test_characters_made_for_nobody_yet_cost_no_chapter(table):
    for id_ in ("mira", "oren", "pell"):
        table.does("create_character", id=id_, name=id_)
    assert table.state["legends"]["gm"]["chapters"] == 1


@rule("P10")
def test_only_the_narrator_waives_a_call(table):
    prompt = f"{table.pc().gets('call_roll', talent='wit').number}.roll"
    with refused("gm_only"):
        table.does("waive", "ana", prompt=prompt)
    assert table.does("waive", prompt=prompt, reason="no need").text == "Mira need not roll after all: no need."
    with refused("no_such_prompt"):
        table.does("waive", prompt=prompt)


@rule("P10")
@pytest.mark.parametrize(
    ("amended", "faces", "outcome"),
    [
        ({"talent": "force"}, [5], "failure"),
        ({"talent": "force", "threshold": 5}, [5], "success"),
        ({"talent": "force", "prompt": "named", "friction": 0, "dice": [5, 6]}, [5, 6], "success"),
    ],
)
def test_a_called_roll_can_be_amended_past_the_terms_of_its_call(table, amended, faces, outcome):
    mira = table.pc(force=2)
    call = mira.gets("call_roll", talent="wit", threshold=6, friction=1)
    roll = mira.rolls("wit", [5])
    command = {"type": "chronicles_rpg.roll", "character": "mira", "dice": [5]} | amended
    if "prompt" in amended:
        command["prompt"] = f"{call.number}.roll"
    table.game.play("amend", act=roll.number, command=command)
    assert (roll.settled["faces"], roll.outcome, table.state["prompts"]) == (faces, outcome, [])


@rule("P10")
def test_amending_a_call_changes_the_roll_that_answered_it(table):
    mira = table.pc(force=2)
    call = mira.gets("call_roll", talent="wit", threshold=6, friction=1)
    table.load(pool=[5, 1])
    roll = mira.rolls("wit")
    assert mira.locked
    easier = {"talent": "force", "threshold": 5, "friction": 0}
    table.game.play("amend", act=call.number, command=call.act["command"] | easier)
    assert (roll.settled["faces"], roll.outcome, mira.locked) == ([5, 1], "success", False)


def test_calls_do_not_pile_up_without_end(table):
    mira = table.pc()
    for _ in range(100):
        table.game.apply({"type": "chronicles_rpg.call_roll", "character": "mira", "talent": "wit"})
    with refused("too_many_calls"):
        mira.gets("call_roll", talent="wit")


def test_every_fixed_word_of_a_command_matches_in_any_case(table):
    mira, oren, ogre = table.pc(fates=(6,)), table.pc("oren", "ben"), table.nc(plot_dice=1)
    assert mira.trade_spotlight(gain="Chapter").act["command"]["gain"] == "chapter"
    ogre.edit_sheet(plot=[3])
    assert ogre.use_plot_die(number=3, effect="ACTION").act["command"]["effect"] == "action"
    roll = mira.rolls("wit", [1], reroll="Lowest")
    assert oren.gets("leverage", roll=roll.number, through="Narrator").act["command"]["through"] == "narrator"


def test_reasons_and_titles_are_told(table):
    mira, ogre = table.pc(), table.nc()
    assert mira.gets("give_item", item="bow", reason="a gift").text.endswith(": a gift.")
    assert mira.remove_item(item="bow", reason="sold").text.endswith(": sold.")
    fight = table.does("start_fight", title="At the weir")
    assert fight.text == "At the weir. Turns begin: Mira and Ogre. It is Mira's turn."
    assert ogre.leave_fight(reason="it flees").text == "Ogre leaves the turn order: it flees."
    assert ogre.remove_character(reason="long gone").text == "Ogre leaves the Chronicle: long gone."


def test_a_goons_attack_says_who_needs_what_and_how_it_stands(table):
    mira, (goon, _) = table.pc(fates=(6,)), table.goons(2)
    assert goon.attacks(mira).text == "Goon0 attacks Mira, who needs a 3 or more to defend."
    assert mira.defend(dice=[2]).text.endswith("2. Goon0 is about to hit. Waiting for Mira.")


def test_nothing_is_more_than_a_six(table):
    mira, goons = table.pc(), table.goons(5)
    assert goons[0].attacks(mira).text == "Goon0 attacks Mira, who needs a 6 to defend."


def test_a_goon_that_is_hit_and_not_neutralised_stays_up(either):
    mira, (goon,) = either.pc(), either.goons(1)
    either.load(strike=[3])
    assert mira.attacks(goon, [5]).text.endswith("The Goon stays up.")


def test_a_goon_stays_up_also_when_a_later_act_resolves_the_strike(table):
    mira, (goon,) = table.pc(fates=(6,)), table.goons(1)
    table.load(strike=[3])
    assert mira.passes(mira.attacks(goon, [5])).text.endswith("The Goon stays up.")


def test_a_fates_face_is_not_told_as_a_count(table):
    table.load(fates=[6])
    assert "Mira has 1 Fate, showing 6." in table.does("create_character", "ana", id="mira", name="Mira").text


def test_one_die_is_not_called_dice(table):
    with refused("wrong_dice_count") as refusal:
        table.pc().rolls("wit", [1, 2])
    assert refusal.value.detail == "This roll takes 1 die, not 2."


def test_an_unknown_field_is_refused_with_those_that_the_longest_command_has(table):
    with refused("unknown_field") as refusal:
        table.pc().attacks(table.nc(), zzz=1)
    assert "Known:" in refusal.value.detail
