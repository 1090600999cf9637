"""Spells, Prices and Debts."""

import pytest

from service.rules.testing import refused
from tests.rulesets.chronicle.play import Table, faces
from tests.support.marks import rule


@rule("C36")
def test_casting_takes_a_school_and_rolls_its_stat_as_the_turns_roll(table):
    mira = table.hero()
    with refused("no_school", 409):
        mira.casts(2)
    mira.does("edit_sheet", school="The Thread")
    table.does("start_fight")

    assert mira.casts(2).event("rolled")["stat"] == "agility"
    with refused("turn_used"):
        mira.casts(2)


@rule("C36", "C39")
def test_a_spells_numbers_come_from_content_or_the_gm_and_it_provokes_nothing(table):
    mira, ogre = table.hero(school="the_tithe"), table.enemy()
    with refused("gm_only"):
        mira.casts(2, damage=50, target="ogre")
    with refused("wrong_school"):
        mira.casts(2, spell="hearthfall", target="ogre")

    mira.casts(1, spell="lash", target="ogre")
    mira.gets("cast", link="sight", damage=5, target="ogre", dice=faces(2, 4))
    mira.casts(0, spell="lash", target="ogre")

    assert (ogre.hp, mira.prompts) == (24 - 2 - 9, [])


@rule("C37")
def test_a_stronger_link_adds_dice_and_there_must_be_one(table):
    mira = table.hero(school="the_tithe")

    assert [mira.pool("cast", link=link) for link in ("sight", "touch", "possession", "true_name", "deal")] == [
        4,
        5,
        5,
        6,
        7,
    ]
    with refused("missing_field", 422):
        mira.does("cast")


@rule("C38", "C39", "C40")
def test_case_14_standing_limits_debts_and_silence_is_free(table):
    mira = table.hero(school="the_tithe", stats={})
    first = mira.does("cast", link="sight", dice=[6, 5, 1])
    mira.answers("defer_price", first)
    assert (table.state()["debts"][0]["id"], mira.debts, mira.hp) == (f"{first.number}.debt", [1], 12)

    second = mira.does("cast", link="sight", dice=[5, 2, 1])
    with refused(status=409):
        mira.answers("defer_price", second)
    assert (mira.hp, len(second.events("cost_due"))) == (11, 1)

    third = mira.does("cast", link="sight", dice=[4, 2, 1])
    assert (mira.hp, mira.luck, mira.prompts, "Silence" in third["text"]) == (11, 1, [], True)


@rule("C38")
def test_the_price_ignores_armour_and_can_drop_a_caster_whose_spell_still_works(table):
    mira, ogre = table.hero(school="the_tithe", hp=1, armour=3, luck=1), table.enemy()

    mira.answers("pay_price", mira.casts(2, spell="lash", target="ogre"))

    assert (mira.down, ogre.hp) == (True, 19)


@rule("C40")
def test_lowering_standing_keeps_debts_and_closes_the_option(table):
    mira = table.hero(school="the_tithe", standing=2, debts=[{"weight": 5}])
    spell = mira.casts(2)
    assert [option["id"] for option in table.prompt("price")["options"]] == ["pay", "defer"]

    mira.gets("edit_sheet", standing=0)

    with refused("too_many_debts"):
        mira.answers("defer_price", spell)
    assert (mira.debts, [option["id"] for option in table.prompt("price")["options"]]) == ([5], ["pay"])


@rule("C41", "C42")
@pytest.mark.parametrize(("growth", "weight"), [("plus_one", 3), ("double", 4)])
def test_case_16_a_debt_grows_and_someone_else_pays(growth, weight):
    table = Table(settings={"debt_growth": growth})
    mira, oren = table.hero(school="the_tithe"), table.hero("oren", hp=10, armour=2)
    spell = mira.casts(2)
    mira.answers("defer_price", spell)
    for hero in (mira, oren, mira):
        hero.gets("reach_goal_step")
    assert mira.debts == [weight]

    table.does("call_debt", debt=f"{spell.number}.debt", payer="Oren")

    assert (oren.hp, mira.hp, mira.debts) == (10 - weight, 14, [])


@rule("C41")
def test_only_the_gm_calls_a_debt_and_may_take_it_in_story_or_reweigh_it(table):
    mira = table.hero(debts=[{"weight": 2}])
    debt = table.state()["debts"][0]["id"]
    with refused("gm_only"):
        table.does("call_debt", "ana", debt=debt)
    table.does("edit_debt", debt=debt, weight=6)
    assert mira.debts == [6]

    table.does("call_debt", debt=debt, consequence="The well runs dry")

    assert (mira.hp, mira.debts) == (14, [])


@rule("C43")
def test_case_15_the_answer_needs_two_and_counts_double(table):
    mira = table.hero(school="the_answer", stats={"will": 2})

    def verdict(act):
        return act.outcome, act.event("roll_settled")["successes"]

    assert mira.does("cast", link="sight", dice=[6, 4, 3, 2, 1], difficulty="easy").outcome == "miss"
    strong = mira.does("cast", link="sight", dice=[6, 5, 3, 2, 1], difficulty="very_hard", accept=True)
    assert verdict(strong) == ("success", 4)
    assert verdict(mira.answers("spend_luck", mira.does("cast", link="sight", dice=[6, 4, 3, 2, 1]))) == ("success", 4)


@rule("C43")
def test_the_answer_doubles_amounts_and_not_the_price(table):
    mira, ogre = table.hero(school="the_answer", standing=0), table.enemy()

    mira.casts(2, spell="lash", target="ogre")

    assert (ogre.hp, mira.hp) == (24 - 11, 13)


@rule("C44")
def test_healing_moves_hp_and_leaves_the_donor_at_least_one(table):
    mira, oren = table.hero(school="the_tithe", hp=4), table.hero("oren", hp=2)
    with refused("no_donor"):
        mira.casts(2, spell="mend", target="mira")

    mira.casts(3, spell="mend", target="oren")

    assert (mira.hp, oren.hp, mira.prompts) == (1, 5, ["price"])


@rule("C44")
@pytest.mark.parametrize(("agree", "moved"), [(True, 4), (False, 0)])
def test_another_players_hero_is_asked_before_giving(table, agree, moved):
    mira, oren = table.hero(school="the_tithe", hp=4), table.hero("oren")
    spell = mira.casts(2, spell="mend", target="mira", donor="oren", donor_agreed=True)
    for member in ("ana", "gm"):
        with refused("consent_needed", 403):
            table.does("donate", member, roll=spell.number)

    oren.answers("donate", spell, agree=agree)

    assert (mira.hp, oren.hp) == (4 + moved, 14 - moved)
