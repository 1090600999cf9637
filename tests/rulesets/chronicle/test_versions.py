"""What version 2 of the rules does, and what version 1 goes on doing."""

import pytest

from service.rules.testing import refused
from tests.rulesets.chronicle.play import Table
from tests.support.marks import rule

LURKER = {"name": "Lurker", "kind": "passive", "condition": "hidden"}


def by_version(table, first, second):
    return first if table.table.rules_version == 1 else second


@rule("C1")
@pytest.mark.parametrize("deed", ["attack", "cast"])
def test_a_call_binds_whatever_command_makes_the_roll(either, deed):
    mira, ogre = either.hero(weapon=3, school="the_tithe"), either.enemy()
    stat = "agility" if deed == "attack" else mira.magic["stat"]
    mira.gets("call_roll", stat=stat, difficulty="very_hard", stakes="the bridge", modifier={"dice": 1})

    act = mira.attacks(ogre, 2) if deed == "attack" else mira.casts(2)

    assert (act.outcome, act.event("rolled")["stakes"]) == by_version(either, ("success", None), ("miss", "the bridge"))
    assert act.dice == 3 + mira.stats[stat] + by_version(either, 0, 1)
    assert bool(either.table.calls) == by_version(either, True, False)


@rule("C1")
def test_a_player_cannot_sidestep_a_call_and_the_gm_can(table):
    mira, ogre = table.hero(weapon=3), table.enemy()
    mira.gets("call_roll", stat="agility", difficulty="hard")

    for dodge in ({"weapon": "unarmed"}, {"difficulty": "easy"}):
        with refused("called_otherwise"):
            mira.does("attack", enemy=ogre.id, **dodge)
    mira.gets("attack", enemy=ogre.id, weapon="unarmed", dice=[6, 6, 1, 1])

    assert mira.prompts == ["roll"]


@rule("C1", "C24")
def test_a_called_attack_takes_the_turn_and_follows_rulings_on_the_call(table):
    mira, ogre = table.hero(weapon=3), table.enemy()
    table.does("start_fight")
    call = mira.gets("call_roll", stat="agility", difficulty="easy")
    attack = mira.attacks(ogre, 2)
    with refused("turn_used"):
        mira.attacks(ogre, 2)

    assert table.amend(call, difficulty="hard")["events"][0]["waived"] == []
    assert table.corrected(attack).outcome == "partial"
    table.amend(attack, difficulty="standard")
    assert table.corrected(attack).outcome == "success"
    table.undo(call)
    assert (ogre.hp, mira.prompts) == (19, [])


@rule("C10")
@pytest.mark.parametrize("revealer", ["ana", "gm"])
def test_a_players_private_miss_earns_no_luck(either, revealer):
    mira = either.hero()

    for _ in range(3):
        either.play("reveal", revealer, act=mira.rolls("wits", [1, 1, 1], visibility="private").number)

    assert mira.luck == by_version(either, 3, 0)


@rule("C26", "C27")
@pytest.mark.parametrize(("successes", "blow"), [(0, 11), (1, 4)])
@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("attack", {"character": "oren", "enemy": "Ogre", "dice": [6] * 5}),
        ("cast", {"character": "oren", "link": "sight", "target": "ogre", "damage": 9, "dice": [6] * 4}),
        ("take_damage", {"character": "ogre", "amount": 99}),
        ("edit_sheet", {"character": "ogre", "hp": 0}),
        ("leave_fight", {"character": "ogre"}),
        ("remove_character", {"character": "ogre"}),
    ],
)
def test_a_pending_attack_does_not_escape_its_blow(either, successes, blow, command, fields):
    mira, _, ogre = either.hero(weapon=3, luck=1), either.hero("oren", weapon=9, school="the_tithe"), either.enemy()
    either.does("start_fight")
    mira.attacks(ogre, successes)

    either.does(command, **fields)

    assert mira.prompts == by_version(either, ["luck"], ["defend"])
    assert [threat.damage for threat in either.table.threats.values()] == by_version(either, [], [blow])


@rule("C13")
def test_a_pending_attack_waits_while_others_act_elsewhere_or_if_it_draws_no_blow(table):
    mira, oren, pell = table.hero(luck=1), table.hero("oren", luck=1), table.hero("pell")
    ogre, rat = table.enemy(), table.enemy("rat")
    mira.attacks(ogre, 0), oren.attacks(rat, 2)

    pell.attacks(rat, 2)

    assert (mira.prompts, oren.prompts) == (["luck"], ["luck"])


@rule("C4", "C26")
@pytest.mark.parametrize("successes", [0, 1])
def test_a_helper_can_be_given_an_attacks_cost(either, successes):
    mira, oren, ogre = either.hero(), either.hero("oren"), either.enemy()
    oren.does("offer_help", to="mira")
    attack = mira.attacks(ogre, successes)
    offer = {"roll": attack.number, "costs": [{"hp": 2}]}

    with refused(by_version(either, "no_cost_due", "not_involved")):
        (oren if either.table.rules_version == 1 else mira).gets("offer_costs", **offer)
    if either.table.rules_version == 2:
        oren.gets("offer_costs", **offer)
        oren.answers("choose_cost", attack)

    assert oren.hp == by_version(either, 14, 12)


@rule("C16")
def test_a_latecomer_starts_the_fight_hidden_but_only_once(either):
    mira = either.hero(talents=[LURKER])
    either.does("start_fight", characters=[either.enemy().id])

    mira.does("join_fight")
    assert list(mira.conditions) == by_version(either, [], ["hidden"])
    mira.gets("leave_fight")
    mira.does("join_fight")

    assert mira.conditions == {}


@rule("C16", "C23")
def test_a_latecomer_who_joins_by_attacking_strikes_from_hiding(either):
    mira, ogre = either.hero(talents=[LURKER], weapon=3), either.enemy()
    either.does("start_fight", characters=["ogre"])

    assert (mira.attacks(ogre, 2).dice, mira.conditions) == (by_version(either, 5, 6), {})


@rule("C42")
@pytest.mark.parametrize("luck", [0, 1], ids=["the Price is open", "the spell is pending"])
@pytest.mark.parametrize("answer", ["pay_price", "defer_price"])
def test_a_price_left_open_grows_with_a_goal_step(either, luck, answer):
    mira = either.hero(school="the_tithe", luck=luck)
    spell = mira.casts(2)

    mira.gets("reach_goal_step")
    mira.answers(answer, spell)

    assert 14 - mira.hp + sum(mira.debts) == by_version(either, 1, 2)


@rule("C45")
def test_a_player_cannot_swap_a_goal_and_keep_its_steps():
    table = Table(rules_version=1)
    mira = table.hero(goal_step=2)
    mira.does("edit_sheet", goal="Buy lunch")
    table.play("upgrade_rules")

    for goal in ("Buy supper", {"text": "Buy supper"}):
        with refused("gm_only"):
            mira.does("edit_sheet", goal=goal)
    mira.gets("edit_sheet", goal="Buy a lunch")
    assert mira.goal_step == 2
    mira.does("set_goal", goal="Buy super")
    mira.does("edit_sheet", goal="Buy supper")

    assert (mira.goal["text"], mira.goal_step) == ("Buy supper", 0)
