"""A ruling makes up no consent and no choice, forgets no overdraft, and charges nothing for nothing."""

import pytest

from service.rules.testing import refused
from tests.rulesets.chronicle.play import TRAITS

PEP_TALK = {"name": "Pep talk", "kind": "quick", "heals": 2, "limit": "fight"}


def test_a_death_agreed_while_down_goes_with_the_blow(either):
    mira = either.hero()
    blow = mira.does("take_damage", amount=20)
    mira.does("die")

    ruling = either.undo(blow)
    assert (mira.dead, mira.hp) == (False, 14)
    either.play("redo", ruling=ruling.number)

    assert mira.dead


def test_a_death_is_not_put_on_another_players_hero(either):
    mira = either.hero(owner=None)
    arrival = either.acts()[-1]
    mira.gets("die")

    either.amend(arrival, owner="ana")

    assert not mira.dead


def healing(table):
    mira, oren, pell = table.hero(school="the_tithe"), table.hero("oren"), table.hero("pell", hp=1)
    spell = mira.gets("cast", link="sight", heals=1, target="pell", donor="oren", dice=[6, 6, 1, 1])
    oren.answers("donate", spell)
    return spell, oren, pell


def test_a_donor_gives_no_more_than_they_were_asked_for(either):
    spell, oren, pell = healing(either)

    either.amend(spell, heals=5)

    assert (oren.hp, pell.hp) == (12, 3)


@pytest.mark.parametrize("change", [{"donor": "mira"}, {"target": "mira"}])
def test_a_donors_answer_does_not_pass_to_other_heroes(either, change):
    spell, oren, pell = healing(either)

    either.amend(spell, **change)

    assert (oren.hp, pell.hp, len(either.table.donations)) == (14, 1, 1)


def test_an_upgrade_that_stays_bought_is_owed_from_the_next_step(either):
    mira = either.hero()
    step = mira.gets("reach_goal_step")
    mira.does("spend_upgrade", stat="strength")

    assert "Mira's upgrades owed: 0 -> 1." in either.undo(step)["text"]
    assert "That pays for 1 upgrade already spent." in mira.gets("reach_goal_step")["text"]

    with refused("no_upgrades"):
        mira.does("spend_upgrade", stat="strength")
    mira.gets("reach_goal_step")
    assert (mira.stats["strength"], mira.upgrades, mira.upgrades_owed) == (2, 1, 0)


@pytest.mark.parametrize(
    ("earning", "luck"),
    [
        (("award_luck", {"cause": "goal"}), 0),
        (("roll", {"stat": "wits", "dice": [1, 1, 1]}), 0),
        (("edit_sheet", {"adjust": {"luck": 2}}), 1),
        (("edit_sheet", {"luck": 2}), 2),
    ],
)
def test_luck_that_stays_spent_is_owed_from_the_next_earned(either, earning, luck):
    mira = either.hero()
    award = mira.gets("award_luck", cause="goal")
    mira.answers("spend_luck", mira.scores(1, stat="wits"))
    either.undo(award)
    assert (mira.luck, mira.luck_owed) == (0, 1)

    mira.gets(earning[0], **earning[1])

    assert (mira.luck, mira.luck_owed) == (luck, 0)


def test_an_enemy_that_now_falls_early_does_nothing_and_draws_nothing(either):
    mira, oren, ogre = either.hero(weapon=6), either.hero("oren"), either.enemy()
    either.does("start_fight")
    attack = mira.attacks(ogre, 2)
    oren.attacks(ogre, 0), oren.defends(0, accept=True)
    either.does("enemy_move", enemy="ogre", targets=["mira"]), mira.defends(0)
    mira.gets("hit", damage=3, enemy="ogre"), mira.defends(0)
    ogre.gets("leave_fight")

    either.amend(attack, dice=[6] * 5)

    assert (ogre.down, ogre.fled) == (True, False)
    assert (mira.hp, oren.hp, oren.luck, either.state()["prompts"]) == (14, 14, 0, [])


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("roll", {"stat": "wits"}),
        ("attack", {"enemy": "ogre"}),
        ("cast", {"link": "sight"}),
        ("move", {}),
        ("quick_act", {"text": "waves"}),
        ("use_item", {"item": "bandages", "target": "oren"}),
        ("use_talent", {"talent": "pep_talk", "target": "oren"}),
        ("equip_item", {"item": "blade", "equipped": False}),
        ("offer_help", {"to": "oren"}),
        ("remove_item", {"item": "bandages", "to": "oren"}),
        ("rest", {}),
    ],
)
def test_a_hero_who_is_now_down_does_nothing(either, command, fields):
    mira = either.hero(weapon=3, school="the_tithe", items=["bandages"], talents=[PEP_TALK])
    either.hero("oren", hp=3), either.enemy()
    blow = mira.does("take_damage", amount=1)
    deed = mira.does(command, **fields)

    plan = either.preview("amend", act=blow.number, command=blow["command"] | {"amount": 20})

    assert (plan["moot"], plan["waived"]) == ([deed.number], [])


def test_a_hero_whom_their_price_fells_as_they_move_on_acts_only_in_version_1(either):
    mira, _ = either.hero(hp=1, luck=1, standing=0, school="the_tithe"), either.enemy()
    mira.casts(2, spell="lash", target="ogre")

    act = mira.does("move")

    assert (mira.down, len(act.events("acted"))) == (True, int(either.table.rules_version == 1))


@pytest.mark.parametrize("ruling", ["the helper is down", "the offer is undone"])
def test_help_that_could_not_have_been_given_adds_no_die(either, ruling):
    mira, oren = either.hero(), either.hero("oren")
    blow, offer = oren.does("take_damage", amount=1), oren.does("offer_help", to="mira")
    roll = mira.rolls("wits", [1, 1, 6, 6])

    made = either.undo(offer) if ruling == "the offer is undone" else either.amend(blow, amount=20)

    assert (either.corrected(roll).dice, made["events"][0]["waived"]) == (3, [])


def test_an_item_that_was_never_given_adds_no_die(either):
    mira = either.hero()
    gift = mira.gets("give_item", item="spyglass")
    roll = mira.rolls("senses", [1, 1, 1, 5, 6], items=["spyglass"])

    assert either.undo(gift)["events"][0]["waived"] == []

    assert (roll.outcome, either.corrected(roll).event("cost_due")["outcome"]) == ("success", "partial")


def test_luck_that_now_buys_nothing_comes_back(either):
    mira = either.hero(luck=1)
    roll = mira.scores(1, stat="wits")
    spend = mira.answers("spend_luck", roll)

    either.amend(roll, difficulty="easy")

    assert (mira.luck, either.corrected(spend).outcome) == (1, "success")


def test_luck_that_still_buys_damage_or_was_wasted_by_choice_stays_spent(either):
    mira, ogre = either.hero(luck=2, weapon=3), either.enemy()
    attack = mira.attacks(ogre, 1)
    mira.answers("spend_luck", attack)
    roll = mira.scores(2, stat="wits")
    mira.answers("spend_luck", roll)

    either.amend(attack, difficulty="easy"), either.amend(roll, difficulty="easy")

    assert (mira.luck, ogre.hp) == (0, 19)


def test_luck_for_a_second_trait_comes_back_if_the_pool_is_now_full_without_it(either):
    mira = either.hero(luck=1)
    edit = mira.gets("edit_sheet", stats={"wits": 0})
    mira.does("roll", stat="wits", traits=TRAITS[:2], modifier={"dice": 2}, dice=[6] * 7)

    either.amend(edit, stats={"wits": 3})

    assert mira.luck == 1


def test_a_remedy_for_a_wound_that_is_undone_comes_back(either):
    mira = either.hero(items=["bandages"], talents=[PEP_TALK])
    blow = mira.does("take_damage", amount=9)
    mira.does("use_item", item="bandages"), mira.does("use_talent", talent="pep_talk")

    either.undo(blow)

    assert (mira.count("bandages"), mira.talents["pep_talk"]["spent"]) == (1, False)


def test_an_upgrade_spent_on_a_stat_that_is_now_full_comes_back(either):
    mira = either.hero(upgrades=1)
    edit = mira.gets("edit_sheet", stats={"wits": 1})
    mira.does("spend_upgrade", stat="wits")

    either.amend(edit, stats={"wits": 3})

    assert (mira.stats["wits"], mira.upgrades) == (3, 1)


@pytest.mark.parametrize(
    ("costs", "hp", "prompts"),
    [
        ([{"hp": 9}], 14, ["cost"]),
        ([{"text": "Seen"}, {"hp": 9}], 14, ["cost"]),
        ([{"hp": 3}, {"text": "Seen"}], 11, []),
        ([{"text": "Seen"}, {"hp": 2}], 12, []),
    ],
)
def test_a_pick_among_costs_never_becomes_another(either, costs, hp, prompts):
    mira = either.hero()
    roll = mira.scores(1, stat="wits")
    offer = mira.gets("offer_costs", roll=roll.number, costs=[{"text": "Seen"}, {"hp": 3}])
    mira.answers("choose_cost", roll, choice=2)

    either.amend(offer, costs=costs)

    assert (mira.hp, mira.prompts) == (hp, prompts)


def test_undoing_the_end_of_a_turn_gives_nobody_a_second(either):
    mira, oren, ogre = either.hero(), either.hero("oren"), either.enemy()
    either.does("start_fight")
    mira.attacks(ogre, 2)
    ended = mira.does("end_turn")
    oren.attacks(ogre, 2)

    either.undo(ended)

    for hero in (mira, oren):
        with refused("turn_used"):
            hero.attacks(ogre, 2)


def test_no_waiver_only_says_that_the_undone_act_was_somebodys_turn(either):
    mira, ogre = either.hero(), either.enemy()
    mira.gets("call_roll", stat="wits")
    called = mira.scores(2, stat="wits")
    mira.scores(2, stat="will")
    either.does("start_fight")
    attack = mira.attacks(ogre, 2)
    either.does("enemy_move", enemy="ogre", targets=["mira"])

    assert either.plan(called, attack)["waived"] == []
