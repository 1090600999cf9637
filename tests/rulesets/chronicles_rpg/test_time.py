"""Stages, turns and Squads."""

import pytest

from service.rules.testing import refused
from tests.support.marks import rule


@rule("P3", "P37")
def test_ending_a_stage_refreshes_each_smaller_one_once_smallest_first(table):
    mira = table.pc()
    for stage in ("chronicle", "chapter", "story", "scene", "moment"):
        mira.spend_spotlight(amount=1, refresh=stage)

    events = table.ends("story").act["events"]

    assert [event["refresh"] for event in events if "recovered" in event] == ["moment", "scene", "story"]
    assert mira.spotlight.spent == {"chronicle": 1, "chapter": 1}


@rule("P3")
def test_the_last_chapter_ends_the_chronicle(table):
    mira = table.pc()
    table.does("edit_chronicle", last_chapter=2)
    table.ends("chapter")
    table.ends("chapter")
    assert (table.state["chapter"], table.state["ended"]) == (2, True)
    with refused("chronicle_over"):
        mira.rolls("wit")


@rule("P3", "P44", "P46", "P58")
def test_a_new_story_heals_luck_before_it_counts_fates_and_glimpses(table):
    mira = table.pc(fortune=(4, 1), intuition=(4, 2), wit=2, fates=[3])
    mira.gets("edit_sheet", groups={name: {"harm": 1} for name in ("fortune", "intuition", "wit")})
    mira.make_critical(fate=3)
    table.load(fates=[1, 2, 4, 5, 5])

    table.ends("story")

    assert (mira.harm, mira.fates, mira.glimpses, mira.critical_faces) == ({"wit": 1}, [1, 2, 4, 5, 5], 2, [6])


@rule("P4")
def test_a_turn_ends_only_on_request(table):
    table.nc()
    mira, oren = table.pc(), table.pc("oren", "ben")
    table.does("start_fight")
    assert table.state["combat"]["order"] == ["mira", "oren", "ogre"]
    mira.rolls("wit", [1])
    with refused("not_your_turn"):
        oren.rolls("wit")
    with refused("not_your_turn"):
        table.does("end_turn", "ben")

    table.does("end_turn", "ana")
    table.does("end_turn")
    assert (table.turn, mira.lag, mira.locked) == (["ogre"], 1, True)
    table.does("end_turn")
    assert (table.turn, table.state["combat"]["round"], mira.lag, mira.locked) == (["mira"], 2, 0, False)


@rule("P5")
def test_a_squad_shares_one_turn_by_consent(table):
    mira, _, oren = table.pc(), table.nc(), table.pc("oren", "ben")
    table.does("start_fight", characters=["mira", "ogre", "oren"])
    with refused("consent_needed", 403):
        oren.gets("join_squad", squad="band")
    table.squad(mira, oren)
    assert table.turn == ["mira", "oren"]
    with refused("already_in_squad"):
        oren.join_squad(squad="other")
    mira.gets("roll", talent="wit", dice=[1], accept=True)
    assert (mira.locked, oren.locked, oren.lag) == (True, False, 0)

    oren.leave_squad()
    assert oren.squad == "band"
    table.does("end_turn")
    table.does("end_turn")
    assert (table.turn, oren.squad, table.state["combat"]["round"]) == (["mira"], None, 2)


@rule("P5")
def test_nobody_joins_a_squad_after_acting(table):
    mira = table.pc()
    mira.rolls("wit", [5])
    with refused("already_acted"):
        mira.join_squad(squad="band")


@rule("P37", "P66")
def test_surge_is_one_pool_that_refreshes_once_a_round(table):
    ogre, troll = table.nc(), table.nc("troll")
    table.does("start_fight")
    ogre.spend_spotlight(amount=10, refresh="moment")
    table.does("end_turn")
    troll.spend_spotlight(amount=6, refresh="moment", pay={"steal": True})
    assert table.state["surge"] == {"max": 15, "available": 0, "spent": {"moment": 15}, "stolen": {"moment": 1}}

    table.does("end_turn")
    assert table.state["surge"]["available"] == 14
    with refused("not_in_a_legend"):
        ogre.seal_spotlight(amount=1, purpose="An oath")


@rule("P21")
def test_a_saved_action_keeps_its_penalties_and_interrupts(table):
    mira, ogre = table.pc(force=4), table.nc()
    mira.rolls("wit", [5])
    mira.save_action()
    with refused("already_saved"):
        mira.save_action()
    table.ends("moment")
    mira.gets("edit_sheet", groups={"force": {"harm": 2}})

    roll = ogre.does("roll", dice=[5, 5])
    assert roll.waiting == ["mira"]
    assert mira.rolls("force", [4, 4, 4], timing="saved").settled
    assert (roll.outcome, mira.saved, mira.lag) == ("success", None, 0)


@rule("P21")
@pytest.mark.parametrize("in_turns", [False, True])
def test_a_saved_action_lasts_until_the_next_moment_ends(table, in_turns):
    mira = table.pc()
    if in_turns:
        table.does("start_fight")
    mira.save_action()
    table.ends("moment")
    assert mira.saved
    table.ends("moment")
    with refused("no_saved_action"):
        mira.rolls("wit", timing="saved")


@rule("P25")
def test_work_in_actions_and_moments_is_counted_and_survives_a_pause(table):
    mira = table.pc(wit=4)
    mira.gets("start_work", name="Knot", talent="wit", time="actions", dice=[2])
    mira.work_on()
    assert mira.lag == 2
    table.ends("scene")
    mira.gets("start_work", name="Vigil", talent="wit", time="moments", dice=[1])
    with refused("moment_begun"):
        mira.work_on(work="vigil")
    assert mira.work_on(work="knot").event("work_ended")["how"] == "finished"

    table.ends("moment")
    mira.work_on()
    assert (mira.works, mira.locked) == ({}, True)


@rule("P25")
def test_other_time_is_the_narrators_to_record(table):
    mira = table.pc(wit=4)
    with refused("gm_only"):
        mira.start_work(talent="wit", time="actions")
    mira.start_work(talent="wit", time="months", dice=[1])
    with refused("gm_only"):
        mira.work_on()
    assert "still needs 2 Days" in mira.gets("work_on", amount=4, time="weeks").text
