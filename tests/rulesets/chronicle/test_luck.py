"""Where Luck comes from, what it buys, and the costs of falling short."""

import pytest

from service.rules.testing import refused
from tests.support.marks import rule

BOND = [{"text": "My old captain", "character": "oren"}]


@rule("C10", "C13")
@pytest.mark.parametrize(("difficulty", "outcome"), [("standard", "partial"), ("easy", "success")])
def test_case_4_a_rescued_miss_gives_no_luck(table, difficulty, outcome):
    mira = table.hero(luck=1)
    roll = mira.rolls("wits", [4, 2, 1], difficulty=difficulty)

    assert (mira.answers("spend_luck", roll).outcome, mira.luck) == (outcome, 0)


@rule("C10", "C13")
def test_case_4_the_luck_from_a_miss_comes_too_late_to_save_it(table):
    mira = table.hero()
    roll = mira.rolls("wits", [4, 2, 1])

    with refused("roll_not_open", 409):
        mira.answers("spend_luck", roll)
    assert (roll.outcome, mira.luck) == ("miss", 1)


@rule("C9")
def test_case_18_luck_stops_at_three_and_outlasts_rests_and_sessions(table):
    mira = table.hero(luck=3)
    table.play("start_session")

    mira.answers("accept_roll", mira.rolls("wits", [4, 2, 1]))
    mira.does("rest")
    table.play("end_session")

    assert mira.luck == 3


@rule("C13")
def test_only_one_luck_goes_on_a_roll_and_only_its_players(table):
    mira, oren = table.hero(luck=3), table.hero("oren", luck=3)
    roll = mira.rolls("wits", [4, 2, 1])
    with refused("not_your_character", 403):
        oren.answers("spend_luck", roll)

    mira.answers("spend_luck", roll)

    with refused("roll_not_open"):
        mira.answers("spend_luck", roll)


@rule("C13")
def test_nothing_is_applied_until_the_hero_moves_on(table):
    mira, oren, ogre = table.hero(luck=1, weapon=3), table.hero("oren"), table.enemy()
    mira.attacks(ogre, 2)
    oren.rolls("wits", [6, 6, 6])
    assert (ogre.hp, mira.prompts) == (24, ["luck"])

    mira.does("move")

    assert (ogre.hp, mira.prompts, mira.luck) == (19, [], 1)


@rule("C13", "C38")
@pytest.mark.parametrize("ending", ["chronicle.end_round", "chronicle.end_fight", "end_session"])
def test_the_gm_ending_something_takes_every_default(table, ending):
    mira = table.hero(luck=1, school="the_tithe")
    table.play("start_session")
    table.does("start_fight")
    mira.casts(2)

    table.play(ending)

    assert (mira.prompts, mira.hp, mira.luck) == ([], 13, 1)


@rule("C11")
def test_the_gm_awards_luck_for_a_trait_or_the_goal(table):
    mira = table.hero()
    with refused("gm_only"):
        mira.does("award_luck", cause="goal")
    with refused("missing_field"):
        mira.gets("award_luck", cause="trait")

    awards = [mira.gets("award_luck", cause="trait", about="too proud"), mira.gets("award_luck", cause="goal")]

    assert [award.event("luck_gained")["about"] for award in awards] == ["Too proud", "Get home"]
    assert mira.luck == 2


@rule("C12")
def test_case_20_a_bond_gives_luck_once_a_fight_and_one_way(table):
    mira, oren = table.hero(bonds=BOND), table.hero("oren")
    table.does("start_fight")
    for hero in (oren, oren, mira):
        hero.gets("hit", damage=3)
        hero.defends(0, accept=True)
    assert (mira.luck, oren.luck) == (1, 0)

    table.does("end_fight")
    table.does("start_scene")
    oren.does("take_damage", amount=1)

    assert mira.luck == 2


@rule("C12")
def test_outside_danger_a_bond_gives_luck_once_between_recoveries(table):
    mira = table.hero(bonds=[{"text": "My old captain", "character": "Captain Oren"}])
    oren = table.hero("oren", name="Captain Oren")
    oren.does("take_damage", amount=1)
    oren.does("take_damage", amount=1)
    assert mira.luck == 1

    oren.does("rest")
    oren.does("take_damage", amount=1)

    assert mira.luck == 2


@rule("C12")
def test_a_casters_own_price_and_debt_stir_no_bond(table):
    mira, oren = table.hero(bonds=BOND), table.hero("oren", school="the_tithe", debts=[{"weight": 2}])

    oren.casts(2)
    table.does("call_debt", debt=table.state()["debts"][0]["id"])

    assert (oren.hp, mira.luck) == (11, 0)


@rule("C8")
def test_the_player_picks_one_of_two_costs_and_play_does_not_wait(table):
    mira = table.hero(armour=2)
    roll = mira.scores(1, stat="wits")
    table.does("offer_costs", roll=roll.number, costs=[{"hp": 3}, {"text": "A fright", "condition": "Shaken"}])
    mira.scores(2, stat="wits")
    prompt = table.prompt("cost")
    assert [option["label"] for option in prompt["options"]] == ["Lose 3 HP", "A fright (become Shaken)"]

    table.play("answer", "ana", prompt=prompt["id"], option="1")

    assert (mira.hp, mira.conditions, mira.prompts) == (11, {}, [])


@rule("C4", "C8")
def test_a_helper_can_share_the_cost_and_a_cost_can_be_an_enemys_move(table):
    mira, oren, _, _ = table.hero(), table.hero("oren"), table.hero("pell"), table.enemy()
    oren.does("offer_help", to="mira")
    roll = mira.scores(0, stat="wits")
    with refused("not_involved"):
        table.does("offer_costs", roll=roll.number, character="pell", costs=[{"hp": 2}])

    oren.gets("offer_costs", roll=roll.number, costs=[{"enemy": "Ogre"}])

    assert oren.answers("choose_cost", roll).event("threatened")["damage"] == 9


@rule("C8", "C47")
def test_the_gm_can_swap_or_waive_an_unwelcome_cost(table):
    mira = table.hero()
    roll = mira.scores(1, stat="wits")
    table.play("note", text="Limits: no spiders.")
    table.does("offer_costs", roll=roll.number, costs=[{"text": "Spiders"}])
    table.does("offer_costs", roll=roll.number, costs=[{"text": "Rain"}])
    assert [option["label"] for option in table.prompt("cost")["options"]] == ["Rain"]

    table.does("waive", prompt=table.prompt("cost")["id"])

    assert mira.prompts == []
    assert any("no spiders" in act["text"] for act in table.acts("ana"))


@rule("C8")
def test_a_success_has_no_cost(table):
    roll = table.hero().scores(2, stat="wits")

    with refused("no_cost_due"):
        table.does("offer_costs", roll=roll.number, costs=[{"hp": 2}])
