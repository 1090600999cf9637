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
    assert goon.attacks(mira).text == "Goon0 attacks Mira, who needs a 3 to defend."
    assert mira.defend(dice=[2]).text.endswith("2. Goon0 is about to hit. Waiting for Mira.")
