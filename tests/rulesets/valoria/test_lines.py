"""A client draws dice and outcomes from an act's lines, never from its words."""

from projections.lines import Mention
from tests.rulesets.valoria.play import FAIL


def test_an_attack_has_a_line_for_each_pool_and_one_for_the_outcome(table):
    attack = table.character("mira", items=["sword"]).attacks(table.foe("ogre", body=1), [6, 4, 1], against=[2])

    mine, theirs, verdict, _ = attack.lines
    assert mine["label"] == "Mira attacks Ogre (Sword) and rolls (Body 3, Melee 0): 1 success"
    assert mine["dice"] == [{"face": 6, "success": True}, {"face": 4}, {"face": 1}]
    assert theirs["dice"] == [{"face": 2}]
    assert verdict == {"text": "A hit.", "outcome": "Hit", "tone": "good"}


def test_wild_magic_shows_its_die(table):
    cast = table.character("mira", traditions=["hearts"], holding=["Joker"]).casts("Joker", FAIL, spell="4H", wild=4)

    assert [line["dice"] for line in cast.lines if "dice" in line][1] == [{"face": 4}]
    assert [(line["outcome"], line["tone"]) for line in cast.lines if "outcome" in line] == [("Failure", "bad")]


def test_an_edit_reads_as_plain_sentences(table):
    edit = table.character("mira").does("edit_sheet", by="gm", movement=2, away=True, dead=True, reason="a curse")

    assert edit.text == "Mira's sheet changes (movement: 2). Mira is dead and away: a curse."


def test_a_new_owner_is_told_by_their_present_name(table):
    table.character("mira").does("edit_sheet", by="gm", owner="ben")
    step = table.steps[-1]
    before, after = (table.projection.show(one, table.viewer("ana")) for one in (step.before, step.after))

    assert list(table.projection.narrate(after, step.act.events)) == [Mention("Mira is now played by ", "ben", ".")]
    assert list(table.projection.narrate_change(after, before)) == [Mention("Mira is played by ", "ana", ".")]
