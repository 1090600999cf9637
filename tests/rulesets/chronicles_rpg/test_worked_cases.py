"""Twenty cases that were worked out on paper."""

import pytest

from service.rules.testing import refused
from tests.support.marks import rule


@rule("P10", "P14", "P17")
def test_1_the_unstable_bridge(table):
    mira = table.pc(finesse=2)
    mira.gets("call_roll", category="body")
    assert table.options("roll") == ["trajectory", "finesse", "force", "decline"]
    assert mira.rolls("finesse", [4, 1]).outcome == "success"

    table.ends("moment")
    assert mira.rolls("finesse", [3, 3]).outcome == "failure"
    with refused("locked"):
        mira.rolls("wit")
    table.ends("moment")
    assert mira.rolls("wit", [4]).outcome == "success"


@rule("P11")
@pytest.mark.parametrize(("penalties", "ordinary", "extraordinary"), [(1, 4, 1), (3, 3, 0), (9, 1, 0)])
def test_2_penalties_take_extraordinary_dice_first(table, penalties, ordinary, extraordinary):
    mira = table.pc(force=(4, 2))
    assert mira.pool("force", friction=penalties) == ordinary
    check = mira.gets("check_requirement", group="force", tier="extraordinary", needed=1, friction=penalties)
    assert check.event("requirement_checked")["dice"] == extraordinary


@rule("P12", "P13", "P65")
def test_3_lag_mounts_and_alternating_eases_it(table):
    mira = table.pc(force=3)
    for dice in (3, 2, 1, 1):
        mira.rolls("force", [5] * dice)
    assert mira.gets("check_requirement", group="force", needed=3).event("requirement_checked")["passed"]

    table.ends("moment")
    for hand in ("left", "right"):
        mira.gets("give_item", item="blade", id=hand)
    for dice, hand in zip((3, 3, 2, 1), ("left", "right") * 2, strict=True):
        assert mira.rolls("force", [5] * dice, item=hand).outcome == "success"


@rule("P15")
def test_4_a_player_wins_a_tie_whoever_attacks(table):
    mira, ogre = table.pc(force=2), table.nc()
    table.load(defence=[6, 1])
    assert mira.attacks(ogre, [4, 3]).outcome == "success"

    blow = table.nc("troll").attacks(mira, [6, 1])
    mira.defend(talent="force", dice=[4, 3])
    assert blow.outcome == "failure"


@rule("P16", "P57")
def test_5_recovery(table):
    mira = table.pc(force=3, finesse=2, trajectory=2, essence=2)
    mira.gets("edit_sheet", groups={"force": {"harm": 2}, "finesse": {"harm": 1}, "trajectory": {"harm": 1}})

    assert "14 Hours" in mira.start_work(purpose="recovery", talent="force", heals=["finesse"], dice=[3, 5, 2, 4]).text
    mira.gets("work_on", amount=13)
    assert sum(mira.harm.values()) == 4
    mira.gets("work_on", amount=60, time="minutes")
    assert mira.harm == {"trajectory": 1, "force": 1}


@rule("P38")
@pytest.mark.parametrize(("refresh", "cost"), [("story", 5), ("scene", 25), ("moment", 125)])
def test_6_a_shorter_refresh_costs_five_times_a_rank(table, refresh, cost):
    mira = table.pc()
    mira.spend_spotlight(amount=1, refresh="chapter", pay={"refresh": refresh, "steal": True})
    assert mira.spotlight.spent[refresh] + mira.spotlight.stolen.get(refresh, 0) == cost


@rule("P31", "P32", "P35", "P39", "P42", "P66", "P67")
def test_7_resources_follow_the_chapter(table_with):
    table = table_with(starting_chapter=3)
    mira = table.pc()
    assert (mira.legend.chapters, mira.legend.deeds, mira.legend.familiarity, mira.spotlight.max) == (3, 3, 3, 13)
    assert (table.state["surge"]["max"], table.state["twists"]) == (17, 3)

    mira.trade_spotlight(gain="chapter")
    assert (mira.spotlight.max, mira.legend.chapters, table.state["chapter"]) == (3, 4, 3)


@rule("P36", "P37")
def test_8_stolen_spotlight_comes_back_slowly(table):
    mira = table.pc()
    mira.spend_spotlight(amount=14, refresh="scene", pay={"steal": True})
    assert (mira.spotlight.spent, mira.spotlight.stolen) == ({"scene": 11}, {"scene": 3})
    for available, stolen in [(8, 2), (9, 1), (10, 0), (11, 0)]:
        table.ends("scene")
        assert (mira.spotlight.available, mira.spotlight.stolen.get("scene", 0)) == (available, stolen)


@rule("P40", "P41")
def test_9_a_seal_finishes_work_until_its_time_is_served(table_with):
    table = table_with(starting_chapter=2)
    mira = table.pc(wit=3)
    mira.start_work(purpose="impact", name="Raft", impact="raft", talent="wit", time="days", dice=[4, 5])
    mira.rush_work()
    assert (mira.spotlight.available, mira.groups["raft"]["dice"]) == (2, 1)

    table.ends("chapter")
    assert [seal["amount"] for seal in mira.legend.seals.values()] == [9]
    assert (mira.spotlight.max, mira.spotlight.available) == (13, 4)
    mira.gets("work_on", amount=9)
    assert (mira.spotlight.available, mira.works, mira.groups["raft"]["dice"]) == (13, {}, 1)


@rule("P69")
@pytest.mark.parametrize(("goons", "needs", "harm"), [(1, 2, 0), (4, 5, 0), (5, 6, 1), (7, 6, 1)])
def test_10_goons_attack_together(table, goons, needs, harm):
    mira, mob = table.pc(force=2), table.goons(goons)
    table.harm_falls_on("force")
    assert mob[0].attacks(mira).event("action_declared")["action"]["threshold"] == needs
    mira.defend(talent="force", dice=[5, 3])
    assert sum(mira.harm.values()) == harm
    with refused("goons_have_attacked"):
        mob[-1].attacks(mira)


@rule("P70")
@pytest.mark.parametrize(("face", "neutralised"), [(4, True), (3, False)])
def test_10_a_struck_goon_falls_half_the_time(table, face, neutralised):
    mira, (goon, mate) = table.pc(), table.goons(2)
    table.load(strike=[face])
    assert mira.attacks(goon, [4], talent="impression", improvised=True).event("rolled")["potency"] == 2
    assert (goon.defeated, mate.defeated) == (neutralised, False)


@rule("P48")
@pytest.mark.parametrize(("dice", "harm"), [([6, 2, 1], 1), ([6, 6, 1], 2), ([6, 6, 6], 2), ([6, 6, 6, 6], 3)])
def test_11_the_second_and_fourth_criticals_add_harm(table, dice, harm):
    mira, ogre = table.pc(force=len(dice)), table.nc()
    table.load(defence=[1, 1])
    blow = mira.attacks(ogre, dice)
    while blow.outcome == "pending":
        mira.spend_critical()
    assert sum(ogre.harm.values()) == harm
    assert mira.criticals == dice.count(6) - (harm - 1)


@rule("P47", "P49", "P50", "P51")
def test_12_an_extraordinary_attack_rerolls_and_harms_more(table):
    mira, ogre = table.pc(force=(4, 2)), table.nc()
    table.load(defence=[5, 4], potency=[4])
    blow = mira.attacks(ogre, [6, 2], tier="extraordinary")
    assert (blow.outcome, blow.settled["total"], mira.criticals, sum(ogre.harm.values())) == ("success", 12, 1, 2)


@rule("P50", "P51", "P52")
@pytest.mark.parametrize("minimum", [0, 1])
def test_13_resistance_blunts_an_attack(table_with, minimum):
    table = table_with(minimum_harm=minimum)
    mira, ogre = table.pc(force=2), table.nc(tags=[{"word": "fire", "kind": "resistant"}])
    table.load(defence=[3, 2], potency=[2])
    blow = mira.attacks(ogre, [6, 5], tags=["FIRE"])
    assert (blow.outcome, blow.settled["faces"], sum(ogre.harm.values())) == ("success", [2, 5], minimum)
    assert ("It does no Harm." in blow.text) == (minimum == 0)


@rule("P22", "P23", "P24")
def test_14_a_squad_mate_leverages(table):
    mira, oren = table.pc(wit=2, force=(4, 2)), table.pc("oren", "ben", wit=2, force=(4, 1))
    table.squad(mira, oren)
    roll = mira.rolls("wit", [3, 2])
    oren.leverage(roll=roll.number, dice=[5, 1])
    table.does("swap_die", "ben", roll=roll.number, give=5, take=2)
    assert (roll.outcome, roll.settled["faces"], oren.lag) == ("success", [3, 5], 0)

    roll = mira.rolls("force", [6], tier="extraordinary")
    with refused("extraordinary_required"):
        oren.leverage(roll=roll.number, talent="wit")
    assert oren.leverage(roll=roll.number, tier="extraordinary").event("leveraged")["group"] == "force"


@rule("P45", "P47")
def test_15_one_fate_to_an_outcome(table):
    mira, oren = table.pc(wit=2, fates=[6, 2]), table.pc("oren", "ben", fates=[5])
    pell = table.pc("pell", "cai")
    table.squad(mira, oren, pell)
    roll = mira.rolls("wit", [3, 1])
    with refused("not_involved"):
        oren.spend_fate(roll=roll.number, fate=5)
    oren.leverage(roll=roll.number, dice=[1])
    oren.passes(roll)

    mira.spend_fate(roll=roll.number, fate=6)
    with refused("fate_already_spent"):
        oren.spend_fate(roll=roll.number, fate=5)
    pell.passes(roll)
    assert (roll.outcome, roll.settled["faces"], mira.criticals, mira.fates) == ("success", [3, 6], 0, [2])


@rule("P46")
def test_16_a_glimpse_takes_back_a_miss(table):
    mira, ogre = table.pc(force=2, glimpses=1), table.nc()
    table.load(defence=[4, 4, 3, 3])
    mira.attacks(ogre, [2, 1])
    mira.glimpse()
    assert (mira.lag, mira.locked, mira.glimpses) == (0, False, 0)
    assert (mira.attacks(ogre, [6, 4]).outcome, mira.lag) == ("success", 1)


@rule("P60")
def test_17_shattered_twice_is_lost(table):
    mira, ogre = table.pc(essence=2), table.nc(dice=3)
    for harm, crisis, kind in [(1, False, "pc"), (1, True, "pc"), (1, False, "adversary")]:
        table.ends("moment")
        table.harm_falls_on("essence")
        ogre.attacks(mira, [5, 5, 5], accept=True)
        assert (mira.harm["essence"], mira.crisis, mira.kind) == (harm, crisis, kind)
    with refused("not_your_character"):
        mira.rolls("wit")


@rule("P60", "P61")
def test_17_one_blow_shatters_once_and_crisis_takes_days(table):
    mira, ogre = table.pc(force=4), table.nc(dice=3, potency=3)
    table.harm_falls_on("essence", "essence")
    ogre.attacks(mira, [5, 5, 5], defence="finesse", accept=True)
    assert (mira.crisis, mira.kind, mira.pool("force")) == (True, "pc", 1)
    assert mira.gets("check_requirement", group="force", needed=4).event("requirement_checked")["passed"]

    assert "8 Days" in mira.start_work(purpose="crisis", dice=[2, 2, 3, 1]).text
    mira.gets("work_on")
    assert not mira.crisis


@rule("P48", "P56")
def test_18_a_called_shot(table):
    mira = table.pc(force=4)
    ogre = table.nc(groups={"might": {"name": "Might", "dice": 2}, "wit": {"name": "Wit", "dice": 2}})
    table.load(defence=[4, 3], harm=[1])
    mira.attacks(ogre, [6, 6, 2], called=["Wit"])
    mira.spend_critical()
    assert ogre.harm == {"wit": 1, "might": 1}


@rule("P26", "P27", "P28")
def test_19_an_impact_grows_to_its_creator(table):
    mira = table.pc(wit=3)
    work = {"purpose": "impact", "name": "Kite", "impact": "kite", "talent": "wit", "time": "hours"}
    assert "6 Hours" in mira.start_work(**work, dice=[4, 2]).text
    mira.gets("work_on")
    mira.boost_impact()
    assert (mira.groups["kite"]["dice"], mira.spotlight.spent) == (2, {"chapter": 1})

    mira.start_work(**work)
    mira.gets("work_on")
    assert mira.groups["kite"]["dice"] == 3
    with refused("nothing_to_boost"):
        mira.boost_impact()
    with refused("impact_full"):
        mira.start_work(**work)


@rule("P33", "P34", "P43", "P77")
def test_20_an_ascendant_tag_and_a_deed_against_a_twist(table):
    mira = table.pc(essence=3, deed="Unbreaking Sentinel")
    mira.gets("add_tag", tag="Force", kind="ascendant")
    mira.gets("call_roll", talent="force")
    table.load(pool=[3, 2, 1])
    roll = table.answers("roll", "essence")
    mira.empower(roll=roll.number, dice=[5, 2, 2])
    assert (roll.outcome, mira.spotlight.spent, mira.lag) == ("success", {"story": 1}, 1)

    twist = table.does("use_twist", text="The gate gives way.")
    deed = mira.use_deed(option="unbreaking-sentinel", roll=twist.number, witnesses=["the village", "her father"])
    assert deed.event("twist_resolved")["overridden"]
    assert (deed.act["draws"], mira.legend.deeds, table.state["twists"]) == ([], 0, 0)
    assert mira.reputation[0]["witnesses"] == ["the village", "her father"]
