"""A ruling reaches a result that a Narrator would accept."""

import pytest

from service.rules.testing import refused


@pytest.mark.parametrize(
    ("resource", "spend"),
    [
        ("chapter", lambda mira, n: mira.buy_die(talent="force")),
        ("deed", lambda mira, n: mira.use_deed(option=next(iter(mira.deed_options)))),
        ("familiarity", lambda mira, n: mira.learn_benefit(frame="knots", benefit=f"knot{n}")),
        ("twist", lambda mira, n: mira.table.does("use_twist", text="The floor gives way", accept=True)),
    ],
)
def test_what_stays_bought_is_owed_from_the_next_chapter(either, resource, spend):
    benefits = {f"knot{n}": {"name": f"Knot {n}"} for n in range(3)}
    either.game.play("define_content", content={"frames": {"knots": {"name": "Knots", "benefits": benefits}}})
    mira = either.pc(deed=next(iter(either.game.table.content.deed_options)))
    spend(mira, 0)
    earned = either.ends("chapter")
    spend(mira, 1)

    ruling = either.undoes(earned)

    assert either.state["owed"] | mira.legend.owed == {resource: 1}
    assert f"owing 1 {resource.title()}" in ruling["text"]
    either.ends("chapter")
    with refused(status=409):
        spend(mira, 2)
    either.ends("chapter")
    spend(mira, 2)


def test_a_refill_does_not_forgive_a_deed_that_is_owed(table_with):
    table = table_with(deeds_refill=True)
    option = next(iter(table.game.table.content.deed_options))
    mira = table.pc(deed=option)
    granted = table.does("edit_legend", legend="ana", deeds=2)
    mira.use_deed(option=option)
    mira.use_deed(option=option)

    table.undoes(granted)
    table.ends("chapter")

    assert mira.legend.deeds == 1


@pytest.mark.parametrize(
    "spend",
    [
        lambda mira: mira.spend_spotlight(amount=15, refresh="chronicle"),
        lambda mira: mira.seal_spotlight(amount=15, purpose="An oath"),
    ],
)
def test_spotlight_that_was_overspent_is_owed(either, spend):
    mira = either.pc()
    traded = mira.trade_spotlight(gain="spotlight")
    spend(mira)

    either.undoes(traded)

    assert (mira.spotlight.available, mira.spotlight.stolen, mira.legend.owed) == (0, {}, {"spotlight": 4})
    mira.trade_spotlight(gain="spotlight")
    assert mira.spotlight.available == 6


def test_an_enemy_that_now_falls_earlier_does_nothing_more(either):
    mira, ogre = either.pc(), either.nc(dice=1)
    harm = ogre.take_harm(amount=1)
    either.harm_falls_on("wit")
    attack, defence = ogre.attacks(mira, [6]), mira.defend(dice=[1])
    roll, contest = ogre.does("roll", timing="quick"), mira.rolls("wit", against=[{"character": "ogre"}])

    either.amends(harm, amount=2)

    assert [act.stands for act in (attack, defence, roll, contest)] == [False] * 4
    assert (ogre.defeated, ogre.lag, mira.lag) == (True, 0, 0)


def test_someone_whose_removal_is_brought_back_does_nothing_more(either):
    mira, ogre = either.pc(), either.nc()
    undone = either.undoes(ogre.remove_character())
    attack, defence = ogre.attacks(mira, [6, 6]), mira.defend(dice=[1])

    either.game.play("redo", ruling=undone["number"])

    assert (attack.stands, defence.stands) == (False, False)


def test_a_player_does_not_go_on_playing_a_character_who_is_now_lost(either):
    mira, oren = either.pc(), either.pc("oren", "ben")
    mira.gets("shatter")
    shock = oren.gets("shatter")
    roll = mira.rolls("wit", [6])

    either.amends(shock, character="mira")

    assert (mira.owner, roll.stands) == (None, False)


def test_a_reroll_does_not_turn_into_a_golden_opportunity(either):
    mira = either.pc(awakened="Nimble")
    roll = mira.rolls("wit", [3])
    mira.empower(roll=roll.number, dice=[5])

    either.amends(roll, threshold=3)

    assert mira.spotlight.available == 11
    assert [prompt["kind"] for prompt in either.state["prompts"]] == ["react"]


@pytest.mark.parametrize(("was", "now"), [(3, 4), (4, 3)])
def test_empowering_keeps_its_meaning_or_comes_back(table, was, now):
    mira = table.pc(awakened="Nimble")
    roll = mira.gets("roll", talent="wit", dice=[3], threshold=was)
    empowered = mira.empower(roll=roll.number)

    table.amends(roll, threshold=now)

    assert (empowered.stands, mira.spotlight.available) == (False, 11)


@pytest.mark.parametrize("threshold", [3, 6])
def test_a_fate_that_no_longer_turns_the_roll_comes_back(table, threshold):
    mira = table.pc(awakened="Nimble", fates=(5,))
    roll = mira.rolls("wit", [3])
    mira.spend_fate(roll=roll.number, fate=5)

    table.amends(roll, threshold=threshold)

    assert mira.fates == [5]


def test_a_fate_that_was_to_raise_a_die_never_lowers_it(either):
    mira = either.pc(awakened="Nimble", fates=(5,))
    roll = mira.rolls("wit", [4])
    mira.spend_fate(roll=roll.number, fate=5)

    either.amends(roll, dice=[6])

    assert mira.fates == [5]


def test_a_swap_that_was_to_help_never_hinders(either):
    mira, oren = either.pc(), either.pc("oren", "ben")
    either.squad(mira, oren)
    roll = mira.rolls("wit", [4])
    oren.leverage(roll=roll.number, dice=[5])
    either.does("swap_die", "ben", roll=roll.number, give=5, take=4)

    either.amends(roll, dice=[6])

    assert roll.settled["faces"] == [6]


def test_a_saved_action_that_helped_a_roll_which_now_passes_comes_back(table):
    mira, oren = table.pc(), table.pc("oren", "ben")
    oren.save_action()
    roll = mira.rolls("wit", [3])
    oren.leverage(roll=roll.number, dice=[5])

    table.amends(roll, threshold=3)

    assert oren.saved is not None


def test_a_deed_that_saved_a_roll_which_now_passes_comes_back(either):
    option = next(iter(either.game.table.content.deed_options))
    mira = either.pc(deed=option)
    roll = mira.rolls("wit", [3])
    mira.use_deed(option=option, roll=roll.number)

    either.amends(roll, threshold=3)

    assert (roll.outcome, mira.legend.deeds, mira.reputation) == ("success", 1, [])


def test_a_twist_that_spoilt_a_roll_which_now_fails_comes_back(table):
    mira = table.pc(awakened="Nimble")
    roll = mira.rolls("wit", [4])
    table.does("use_twist", text="The rope parts", roll=roll.number)

    table.amends(roll, threshold=5)

    assert table.state["twists"] == 1


def test_a_glimpse_does_not_take_back_what_is_now_a_success(table):
    mira = table.pc(glimpses=1)
    roll = mira.rolls("wit", [3])
    mira.glimpse()

    table.amends(roll, threshold=3)

    assert (mira.glimpses, mira.lag) == (1, 1)


def test_a_seal_that_hurried_recovery_from_harm_that_is_undone_comes_back(either):
    mira = either.pc(force=2)
    harm = mira.gets("take_harm", group="force")
    mira.start_work(purpose="recovery", talent="force")
    mira.rush_work()

    either.undoes(harm)

    assert (mira.spotlight.available, mira.works) == (11, {})


def test_someone_who_stepped_in_for_a_squad_mate_does_not_take_a_strangers_blow(either):
    mira, oren, _, ogre = either.pc(), either.pc("oren", "ben"), either.pc("tam", "cai"), either.nc()
    either.squad(mira, oren)
    attack = ogre.attacks(mira, [6, 5])
    stepped = oren.intercept(roll=attack.number)

    either.amends(attack, target="tam")

    assert (stepped.stands, either.prompt("defend")["character"]) == (False, "tam")


def test_an_inserted_roll_is_no_later_than_those_that_follow_it(table):
    _, oren = table.pc(fates=(6,)), table.pc("oren", "ben", fates=(6,))
    later = oren.rolls("wit", [1])
    forgotten = {"type": "chronicles_rpg.roll", "character": "mira", "talent": "wit", "dice": [1]}
    inserted = table.game.play("insert", before=later.number, command=forgotten)

    table.does("close_window")

    assert (later.outcome, list(table.state["actions"])) == ("failure", [str(inserted["number"])])
