"""Attacks, Harm and the Narrator's characters."""

import pytest

from service.rules.testing import refused
from tests.support.marks import rule


@rule("P17", "P53")
def test_a_defence_is_no_action(table):
    mira, ogre = table.pc(finesse=3), table.nc()
    mira.rolls("wit", [1])
    blow = ogre.attacks(mira, [5, 5])
    assert [option["id"] for option in table.prompt("defend")["options"] if option["default"]] == ["finesse"]
    with refused("wrong_talent"):
        mira.defend(talent="wit")
    mira.defend(dice=[6, 3, 2])
    assert (blow.outcome, mira.lag, mira.criticals, ogre.locked) == ("failure", 1, 1, True)


@rule("P53", "P62")
def test_the_weapon_picks_the_talent_and_finesse_needs_an_unguarded_target(table):
    mira, ogre = table.pc(force=2, trajectory=3), table.nc()
    mira.gets("give_item", item="bow")
    assert [mira.foresees("attack", target="ogre", item=item)["pool"]["dice"] for item in (None, "bow")] == [2, 3]
    with refused("wrong_talent"):
        mira.attacks(ogre, talent="finesse")
    with refused("target_guarded"):
        mira.attacks(ogre, as_default=True)

    mira.gets("edit_sheet", concealed=True)
    table.load(potency=[1])
    assert mira.attacks(ogre, [3], talent="finesse", as_default=True).outcome == "success"
    assert (sum(ogre.harm.values()), mira.concealed) == (2, False)


@rule("P53")
def test_an_adversary_attacks_with_its_weapon(table):
    warden = table.nc("warden", bestiary="ash-warden", groups=None)
    assert warden.attacks(table.pc()).event("rolled")["group"] == "brand"


@rule("P52")
def test_the_vulnerable_improvise_and_causes_do_not_stack(table):
    mira, ogre = table.pc(), table.nc(tags=[{"word": "Force", "kind": "vulnerable"}], dice=1)
    blow = mira.attacks(ogre, [6], unguarded=True)
    assert [event["potency"] for event in blow.act["events"] if event["type"].endswith(".rolled")] == [2, 1]


@rule("P50")
def test_against_goons_the_defender_takes_the_rerolls(table):
    mira, mob = table.pc(force=(4, 1)), table.goons(3)
    blow = mob[0].attacks(mira)
    table.load(potency=[1])
    mira.defend(talent="force", tier="extraordinary", dice=[3])
    assert (blow.outcome, mob[0].locked) == ("failure", False)


@rule("P54")
@pytest.mark.parametrize(("overflow", "harm"), [(False, {}), (True, {"force": 1})])
def test_harm_on_a_talent_at_one_die(table_with, overflow, harm):
    table = table_with(harm_overflow=overflow)
    mira = table.pc(force=2)
    table.harm_falls_on("wit")
    draw = mira.gets("take_harm").act["draws"][0]
    assert (mira.harm, draw["sides"], mira.crisis) == (harm, 7, False)


@rule("P55", "P56")
def test_fortune_takes_harm_even_from_a_called_shot_while_it_has_dice(table):
    mira, ogre = table.pc(fortune=2, wit=3), table.nc(dice=4, potency=3)
    with refused("cannot_be_harmed"):
        ogre.attacks(mira, called=["fortune"])
    blow = ogre.attacks(mira, [5, 5], called=["wit", "wit"], defence="force")
    with refused("cannot_redirect"):
        mira.redirect_harm(roll=blow.number, points=2)
    table.answers("react", "fortune")
    assert mira.harm == {"fortune": 1, "wit": 1}


@rule("P29", "P26", "P24")
def test_a_technique_stands_in_for_its_talent_and_takes_no_harm(table):
    mira, ogre = table.pc(force=(4, 2)), table.nc()
    mira.start_work(purpose="technique", name="Hew", impact="hew", talent="force", tier="extraordinary", time="weeks")
    mira.gets("work_on")
    mira.boost_impact()
    assert (mira.groups["hew"]["tier"], mira.groups["hew"]["potency"]) == ("extraordinary", 3)
    mira.gets("edit_sheet", groups={"force": {"harm": 5}})

    assert mira.foresees("attack", target="ogre", group="hew")["pool"]["dice"] == 1
    table.ends("moment")
    assert mira.foresees("attack", target="ogre", group="hew")["pool"]["dice"] == 2
    with refused("cannot_be_harmed"):
        ogre.attacks(mira, called=["hew"])


@rule("P57")
def test_recovery_heals_only_its_own_kind_of_harm(table):
    mira = table.pc(wit=4, force=2, essence=4)
    mira.gets("edit_sheet", groups={"wit": {"harm": 3}, "force": {"harm": 1}})
    with refused("wrong_talent"):
        mira.start_work(purpose="recovery", talent="fortune")
    with refused("no_harm"):
        mira.start_work(purpose="recovery", talent="essence")
    assert "Days" in mira.start_work(purpose="recovery", talent="knowledge").text
    mira.gets("work_on")
    assert mira.harm == {"force": 1}


@rule("P60")
def test_the_narrator_may_shatter(table):
    mira = table.pc()
    mira.gets("shatter", reason="The truth")
    assert mira.crisis


@rule("P63")
def test_an_interceptor_meets_the_same_dice_with_their_own_potency(table):
    mira, oren, ogre = table.pc(), table.pc("oren", "ben", force=(4, 1)), table.nc(potency=3)
    table.squad(mira, oren)
    table.load(potency=[1])
    blow = ogre.attacks(mira, [5, 4], defence="force")
    oren.intercept(roll=blow.number)
    with refused("cannot_intercept"):
        mira.intercept(roll=blow.number)
    table.harm_falls_on("force")
    oren.defend(talent="force", tier="extraordinary", dice=[2])
    assert (blow.settled["faces"], oren.harm, mira.harm) == ([5, 5], {"force": 1}, {})


@rule("P64")
def test_a_parry_waits_for_a_melee_attack(table):
    mira, ogre = table.pc(force=3), table.nc(dice=1)
    with refused("no_melee_weapon"):
        mira.does("parry")
    mira.gets("give_item", item="blade")
    mira.does("parry")
    assert (mira.lag, mira.parry["dice"]) == (1, 3)
    ogre.attacks(mira, [1], reach="ranged", defence="force")

    table.ends("moment")
    table.load(parry=[2, 6, 1])
    blow = ogre.attacks(mira, [5])
    mira.defend(talent="finesse", dice=[1])
    assert (blow.outcome, mira.parry) == ("failure", None)


@rule("P68")
def test_plot_dice_replace_add_and_cancel(table):
    mira, ogre = table.pc(force=3), table.nc(plot_dice=4)
    table.load(plot=[1, 2, 3, 6], defence=[1, 1], added=[2])
    table.ends("moment")
    blow = mira.attacks(ogre, [5, 5, 5])
    assert {"plot.6.replace.ogre", "plot.1.replace.mira"} <= set(table.options("react"))
    assert not {"plot.1.replace.ogre", "plot.6.replace.mira"} & set(table.options("react"))
    ogre.use_plot_die(number=6, effect="replace")
    ogre.use_plot_die(number=1, effect="add_die")
    with refused("no_such_plot_die"):
        ogre.use_plot_die(number=1, effect="negate")
    ogre.use_plot_die(number=2, effect="negate")
    assert table.state["actions"][str(blow.number)]["sides"][1]["faces"] == [6, 1, 2]
    ogre.passes(blow)
    assert (blow.outcome, ogre.harm, table.state["plot"]) == ("success", {}, {"ogre": [3]})

    table.load(plot=[4, 4, 4, 4])
    table.ends("moment")
    assert table.state["plot"] == {"ogre": [4, 4, 4, 4]}


@rule("P68")
def test_plot_dice_buy_a_free_action_and_fire_features(table):
    warden = table.nc("warden", bestiary="Ash Warden", groups=None)
    warden.edit_sheet(plot=[2, 5], locked=True, lag=3, groups={"brand": {"harm": 1}})
    with refused("no_free_action"):
        warden.roll(group="brand", timing="plot")
    warden.use_plot_die(number=2, effect="action")
    warden.use_plot_die(number=5, effect="feature", feature="Wall of Smoke")
    assert warden.roll(group="brand", timing="plot", dice=[1, 4, 2]).outcome == "success"
    assert "Piercing" in warden.words


@rule("P70")
def test_a_fate_can_neutralise_a_goon(table):
    mira, (goon,) = table.pc(fates=[5]), table.goons(1)
    with refused("goons_never_roll"):
        goon.roll()
    table.load(strike=[2])
    mira.attacks(goon, [4])
    table.answers("react", "fate.5.goon")
    assert goon.defeated


@rule("P71")
def test_a_thing_with_no_dice_left_is_broken(table):
    mira, bridge = table.pc(), table.nc("bridge", bestiary="rope-bridge", groups=None)
    mira.attacks(bridge, [4])
    assert not bridge.defeated
    assert "Bridge is broken" in bridge.take_harm(amount=5).text
    assert bridge.harm == {"ropes": 2}


@rule("P46")
def test_a_glimpse_returns_harm_and_what_anyone_spent_but_keeps_what_came_after(table):
    mira, ogre = table.pc(force=2, glimpses=2, fates=[6, 3], awakened="Bold"), table.nc(plot_dice=1)
    ogre.edit_sheet(plot=[2])
    table.load(defence=[4, 4])
    blow = mira.attacks(ogre, [1, 1])
    mira.empower(roll=blow.number, dice=[4, 1])
    mira.spend_fate(roll=blow.number, fate=6)
    ogre.use_plot_die(number=2, effect="replace")
    assert sum(ogre.harm.values()) == 1
    mira.make_critical(fate=3)
    mira.spend_spotlight(amount=2, refresh="story")

    mira.glimpse()

    assert (ogre.harm, table.state["plot"], mira.fates, mira.spotlight.spent) == ({}, {"ogre": [2]}, [6], {"story": 2})
    assert (mira.glimpses, blow.outcome) == (1, "success")


@rule("P46")
@pytest.mark.parametrize("since", ["action", "moment", "deed"])
def test_a_glimpse_comes_too_late(table, since):
    mira, oren = table.pc(glimpses=1), table.pc("oren", "ben", deed="silver-word")
    mira.rolls("wit", [1])
    {
        "action": lambda: oren.rolls("wit", [5]),
        "moment": lambda: table.ends("moment"),
        "deed": lambda: oren.use_deed(option="silver-word"),
    }[since]()
    with refused("nothing_to_glimpse"):
        mira.glimpse()
