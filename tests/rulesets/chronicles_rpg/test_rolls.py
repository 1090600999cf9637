"""Dice Groups, Rolls and the reaction window."""

import pytest

from service.rules.testing import refused
from tests.support.marks import rule


@rule("P9", "P44")
def test_the_smallest_commands_work(table):
    table.does("create_character", id="mira", name="Mira", owner="ana")
    sheet = table.state["sheets"]["mira"]
    assert [(group["dice"], group["extraordinary"]) for group in sheet["groups"].values()] == [(1, 0)] * 9
    assert len(sheet["fates"]) == 1

    table.does("buy_die", "ana", character="mira", talent="Force")
    with refused("gm_only", 403):
        table.does("roll", "ana", character="mira", talent="force", accept=True)
    roll = table.does("roll", character="mira", talent="force", accept=True)
    faces = roll.event("rolled")["faces"]
    assert (len(faces), roll.event("roll_settled")["outcome"]) == (2, "success" if max(faces) > 3 else "failure")


@rule("P6", "P9")
def test_a_group_without_dice_cannot_be_rolled(table):
    mira = table.pc(force=4)
    mira.gets("give_item", item="lockpick")
    for fields in ({"talent": "force", "tier": "extraordinary"}, {"group": "lockpick", "friction": 1}):
        with refused("no_dice"):
            mira.roll(**fields)
    with refused(status=422):
        mira.gets("give_item", item={"name": "Maul", "dice": 5})
    with refused(status=422):
        mira.roll(talent="force", group="lockpick")


@rule("P7", "P35")
@pytest.mark.parametrize(
    "more", [{"dice": 1}, {"uses": 1}, {"text": "Gain +1 die to Force."}, {"text": "Once per Scene, fly."}]
)
def test_content_adds_no_dice_and_has_no_use_limits(table, more):
    ability = {"name": "Might", "cost": 1, "refresh": "scene"}
    table.game.play("define_content", content={"abilities": {"might": ability}})
    with refused(status=422):
        table.game.play("define_content", content={"abilities": {"might": ability | more}})


@rule("P10")
def test_a_low_call_forces_the_weakest_talent_unless_the_narrator_accepts_another(table):
    mira = table.pc(force=3, finesse=2, trajectory=3)
    mira.gets("edit_sheet", groups={"force": {"harm": 1}})
    call = mira.gets("call_roll", category="body", low=True, threshold=6)
    assert table.options("roll") == ["finesse", "force", "decline"]
    with refused("wrong_talent"):
        mira.rolls("trajectory", prompt=f"{call.number}.roll")
    assert mira.gets("roll", talent="wit", prompt=f"{call.number}.roll", dice=[5]).outcome == "failure"
    assert table.state["prompts"] == []


@rule("P12")
def test_friction_lasts_one_action(table):
    mira = table.pc(force=4)
    mira.gets("edit_sheet", adjust={"friction": 1})
    mira.rolls("force", [5, 5], friction=1)
    assert mira.pool("force") == 3


@rule("P13")
def test_a_failed_requirement_is_no_action(table):
    mira = table.pc(force=2)
    assert not mira.gets("check_requirement", group="force", needed=3).event("requirement_checked")["passed"]
    assert (mira.lag, mira.locked) == (0, False)


@rule("P14")
def test_the_threshold_is_the_narrators(table_with):
    mira = table_with(default_threshold=3).pc()
    with refused("gm_only"):
        mira.rolls("wit", threshold=2)
    assert mira.rolls("wit", [3]).outcome == "success"


@rule("P15")
def test_among_equals_the_defender_holds_a_tie_and_only_the_initiator_is_locked(table):
    mira, oren = table.pc(), table.pc("oren", "ben")
    roll = mira.rolls("wit", [4], against=[{"character": "oren"}])
    oren.defend(dice=[4])
    assert (roll.outcome, roll.settled["winner"], mira.locked, oren.lag) == ("failure", "oren", True, 0)


@rule("P15")
def test_with_no_defender_only_the_tied_roll_again(table):
    ogre, _, _ = (table.nc(name, dice=1) for name in ("ogre", "troll", "imp"))
    table.load(defence=[5, 4], tie=[2, 2, 2, 1])
    roll = ogre.roll(dice=[5], against=[{"character": "troll"}, {"character": "imp"}], contest=True)
    assert (roll.outcome, roll.settled["total"]) == ("success", 2)


@rule("P16", "P51")
def test_a_short_roll_cannot_fail_has_no_criticals_and_rerolls_downwards(table):
    mira = table.pc(wit=(4, 3))
    assert (mira.short_roll(talent="force", dice=[6, 6, 1, 1]).outcome, mira.criticals) == ("success", 0)
    table.load(potency=[2])
    assert mira.short_roll(talent="wit", tier="extraordinary", dice=[6, 3, 1]).settled["faces"] == [2, 3, 1]


@rule("P18")
def test_a_window_opens_only_for_those_who_could_change_something(table):
    mira, _ = table.pc(fates=[5]), table.pc("oren", "ben", fates=[6])
    assert mira.rolls("wit", [4]).outcome == "success"
    roll = mira.rolls("wit", [2])
    assert (roll.waiting, table.options("react"), mira.locked) == (["mira"], ["fate.5.mira", "pass"], False)
    table.answers("react", "pass")
    assert (roll.outcome, mira.locked) == ("failure", True)


@rule("P18")
def test_a_change_reopens_the_window_to_those_who_passed(table):
    mira, oren = table.pc(fates=[5]), table.pc("oren", "ben")
    table.squad(mira, oren)
    roll = mira.rolls("wit", [2])
    oren.passes(roll)
    mira.spend_fate(roll=roll.number, fate=5)
    assert roll.waiting == ["oren"]
    with refused("prompt_open"):
        mira.rolls("wit")
    table.does("close_window")
    assert roll.outcome == "success"


@rule("P18")
def test_acting_again_passes_on_your_own_window_and_leaves_others_open(table):
    mira, oren = table.pc(awakened="Bold"), table.pc("oren", "ben", fates=[6])
    first, other = mira.rolls("wit", [5]), oren.rolls("wit", [1])
    second = mira.rolls("wit", [5])
    assert [roll.outcome for roll in (first, other, second)] == ["success", "pending", "pending"]
    table.ends("scene")
    assert [roll.outcome for roll in (other, second)] == ["failure", "success"]


@rule("P18")
def test_no_window_opens_for_a_reroll_that_could_not_win(table):
    mira, ogre = table.pc(awakened="Bold"), table.nc()
    table.load(defence=[4, 3])
    assert mira.attacks(ogre, [2]).outcome == "failure"


@rule("P19")
def test_a_quick_action_needs_a_feature_and_ignores_lag_alone(table):
    mira = table.pc(force=4)
    mira.rolls("wit", [5])
    with refused("gm_only"):
        mira.rolls("force", timing="quick")
    mira.gets("spend_chapter", ability="In One Breath")
    mira.use_ability(ability="in-one-breath")
    mira.rolls("force", [5, 5, 5], timing="quick", friction=1)
    assert (mira.lag, mira.boons, mira.spotlight.spent) == (1, [], {"scene": 3})


@rule("P20")
def test_instants_resolve_last_in_first_out_and_can_make_an_action_lapse(table):
    mira, oren = table.pc(), table.pc("oren", "ben", fates=[6])
    imp = table.nc("imp", groups={"claw": {"name": "Claw", "dice": 1}})
    blow = imp.attacks(mira, [6])
    table.load(defence=[3])
    instant = oren.gets("attack", target="imp", timing="instant", dice=[2])
    with refused("prompt_open"):
        mira.defend()

    last = oren.spend_fate(roll=instant.number, fate=6)

    assert last.event("action_lapsed")["roll"] == blow.number
    assert (instant.outcome, imp.defeated, imp.lag, oren.lag, table.state["actions"]) == ("success", True, 1, 0, {})


@rule("P22")
def test_leverage_takes_a_means_can_hinder_and_is_once_a_roll(table):
    mira, oren, ogre = table.pc(), table.pc("oren", "ben"), table.nc(dice=1)
    mira.gets("spend_chapter", ability="helping-hand")
    roll = ogre.roll(dice=[6])
    with refused("cannot_leverage"):
        oren.leverage(roll=roll.number, talent="wit")
    table.answers("react", "ability.helping-hand")
    mira.leverage(roll=roll.number, talent="wit", dice=[1])
    assert table.options("swap") == ["hinder", "pass"]
    table.answers("swap", "hinder")
    assert (roll.outcome, mira.locked, mira.boons, ogre.criticals) == ("failure", False, [], 1)


@rule("P23")
def test_a_squad_does_not_leverage_defences(table):
    mira, oren, ogre = table.pc(), table.pc("oren", "ben"), table.nc()
    table.squad(mira, oren)
    blow = ogre.attacks(mira, [5, 5], defence="force")
    with refused("cannot_leverage"):
        oren.leverage(roll=blow.number, side="mira")


@rule("P43", "P76")
def test_empowering_a_success_earns_a_golden_opportunity(table):
    mira, oren = table.pc(awakened="Bold"), table.pc("oren", "ben", fates=[6])
    oren.add_tag(tag="Bold")
    with refused("no_related_tag"):
        oren.empower(roll=oren.rolls("wit", [1]).number)
    roll = mira.rolls("wit", [5])
    mira.empower(roll=roll.number)
    assert "A secret door" in table.answers("golden", "define", input="A secret door").text
    assert mira.spotlight.spent == {"story": 1}


@rule("P43")
def test_an_empowered_reroll_stands_and_takes_potency_rerolls_again(table):
    mira = table.pc(awakened="Bold", fates=[6])
    roll = mira.rolls("wit", [1], improvised=True)
    table.load(potency=[3])
    mira.empower(roll=roll.number, dice=[6])
    with refused("already_empowered"):
        mira.empower(roll=roll.number)
    mira.passes(roll)
    assert (roll.outcome, roll.settled["faces"], mira.criticals) == ("failure", [3], 0)


@rule("P45")
def test_rival_players_each_get_a_fate_and_may_change_either_die(table):
    mira, oren = table.pc(fates=[1]), table.pc("oren", "ben", fates=[6])
    roll = mira.rolls("wit", [3], against=[{"character": "oren"}])
    oren.defend(dice=[5])
    mira.spend_fate(roll=roll.number, fate=1, side="oren")
    oren.spend_fate(roll=roll.number, fate=6)
    assert roll.settled["winner"] == "oren"


@rule("P47", "P48")
def test_a_fate_makes_a_number_critical_and_criticals_last_until_the_next_action(table):
    mira, ogre = table.pc(wit=3, fates=[2]), table.nc()
    mira.make_critical(fate=2)
    mira.rolls("wit", [2, 2, 6])
    mira.spend_critical(benefit="Off Balance", target="ogre")
    assert (mira.criticals, ogre.friction, mira.fates) == (2, 1, [])
    mira.rolls("force", [4])
    with refused("no_criticals"):
        mira.spend_critical(benefit="off-balance", target="ogre")


@rule("P49")
@pytest.mark.parametrize(
    ("fields", "ahead"),
    [
        ({}, False),
        ({"tier": "extraordinary", "extraordinary_required": True}, False),
        ({"superior": True}, True),
        ({"tier": "extraordinary"}, True),
        ({"tier": "extraordinary", "superior": True}, True),
        ({"tier": "extraordinary", "improvised": True}, False),
    ],
)
def test_potency_gives_rerolls_and_superior_counts_only_among_equals(table, fields, ahead):
    table.pc(wit=(4, 1))
    talent = "wit" if "tier" in fields else "force"
    odds = table.game.preview("chronicles_rpg.roll", character="mira", talent=talent, **fields)["odds"]
    # One +Reroll: a 1 passes 3 times in 5, a 2 three in 4, and a 3 always.
    assert odds["success"] == pytest.approx((3 / 5 + 3 / 4 + 4) / 6 if ahead else 1 / 2)


@rule("P59")
def test_acting_on_what_the_character_does_not_know_risks_intuition(table):
    mira = table.pc(intuition=2, fortune=3)
    for dice in ([1, 2], [3]):
        mira.roll(metagame=True, dice=dice)
        assert (mira.harm, mira.locked) == ({"intuition": 1}, True)
        table.ends("moment")


@rule("P74")
@pytest.mark.parametrize(
    ("name", "face", "tags"),
    [
        ("wayside-shrine", 4, ["Wayfarer"]),
        ("wayside-shrine", 3, []),
        ("Marsh Air", 4, []),
        ("Marsh Air", 3, ["Fen-touched"]),
    ],
)
def test_an_integration_is_gained_or_avoided_and_is_no_action(table, name, face, tags):
    mira = table.pc()
    mira.gets("trigger_integration", integration=name, dice=[face])
    assert (mira.words, mira.lag, mira.locked) == (tags, 0, False)


def test_a_secret_roll_changes_nothing_until_it_is_revealed(table):
    mira = table.pc(fates=[6])
    roll = mira.rolls("wit", [1], visibility="private")
    assert (mira.lag, mira.locked, table.state["prompts"]) == (0, False, [])
    table.game.play("reveal", "ana", act=roll.number)
    assert (mira.lag, mira.locked) == (1, True)
