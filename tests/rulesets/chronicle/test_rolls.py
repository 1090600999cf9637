"""Pools, Targets, called rolls and help."""

import pytest

from service.rules.testing import refused
from tests.rulesets.chronicle.play import TRAITS
from tests.support.marks import rule


@rule("C5", "C6", "C10")
@pytest.mark.parametrize(
    ("dice", "outcome", "luck"), [([5, 6, 2, 1], "success", 0), ([5, 4, 2, 1], "partial", 0), ([4, 3, 2, 1], "miss", 1)]
)
def test_case_1_fives_and_sixes_count_against_a_target_of_two(table, dice, outcome, luck):
    mira = table.hero()

    assert (mira.rolls("will", dice).outcome, mira.luck) == (outcome, luck)


@rule("C5")
def test_a_roll_says_what_it_needs(table):
    roll = table.hero(luck=1, stats={"agility": 3}).rolls("Agility", [6, 2, 2, 3, 1, 4])

    assert roll["text"] == "Mira rolls Agility (6 dice): 6 2 2 3 1 4. One success of the 2 needed."


@rule("C2")
def test_case_2_a_pool_is_summed_and_then_clamped_once(table):
    mira, _, _ = table.hero(stats={"agility": 3}), table.hero("oren"), table.hero("pell")
    for friend in ("oren", "pell"):
        table.does("offer_help", character=friend, to="mira")
    roll = {"stat": "agility", "traits": TRAITS[:1]}
    over = mira.previews(**roll)["pool"]
    mira.gets("add_condition", condition="shaken")
    exact = mira.previews(**roll)["pool"]
    weak = table.hero("weak")
    weak.gets("add_condition", condition="shaken")
    weak.gets("add_condition", condition={"name": "Dazed", "dice": -1})

    assert (over["dice"], over["clamped"], exact["dice"], exact["clamped"]) == (8, True, 8, False)
    assert [part["dice"] for part in exact["parts"]] == [3, 3, 1, 1, 1, -1]
    assert weak.pool(stat="wits") == 3


@rule("C2", "C34")
def test_different_items_stack_and_two_copies_do_not(table):
    mira = table.hero(items=["hare_charm", "hare_charm"])
    assert mira.pool("defend", stat="agility", incoming=5) == 6

    mira.gets("give_item", item={"kind": "item", "name": "Light boots", "dice": 1, "on": "defend"})

    assert mira.pool("defend", stat="agility", incoming=5) == 7
    assert mira.pool("defend", stat="will", incoming=5) == 5
    assert mira.pool(stat="agility") == 5


@rule("C2")
def test_entered_dice_must_fit_the_pool(table):
    with refused("wrong_dice_count") as refusal:
        table.hero().rolls("agility", [6, 6, 6], modifier={"dice": 1, "reason": "High ground"})

    assert refusal.value.extra == {"needed": 6, "field": "dice"}


@rule("C6", "C7", "C13")
def test_case_3_very_hard_has_no_partial(table):
    mira, dice = table.hero(), [6, 5, 3, 2, 1]

    assert mira.rolls("agility", dice, difficulty="hard").outcome == "partial"
    assert mira.rolls("agility", dice, difficulty="very_hard").outcome == "miss"
    assert mira.answers("spend_luck", mira.rolls("agility", dice, difficulty="Very Hard")).outcome == "success"


@rule("C3", "C13")
def test_case_5_a_second_trait_costs_luck_and_leaves_the_extra_success_open(table):
    mira = table.hero(luck=2)

    roll = mira.rolls("will", [5, 4, 3, 2, 2, 1], traits=TRAITS[:2])

    assert (roll.dice, mira.answers("spend_luck", roll).outcome, mira.luck) == (6, "success", 0)


@rule("C3")
def test_traits_scars_and_bonds_share_two_slots(table):
    table.hero("oren")
    mira = table.hero(luck=1, scars=["One good ear"], bonds=[{"text": "My old captain", "character": "Oren"}])

    assert mira.pool(stat="wits", traits=["one good ear"], bonds=["OREN"]) == 5
    with refused("too_many_traits"):
        mira.does("roll", stat="wits", traits=TRAITS[:2], bonds=["oren"])
    with refused("same_trait_twice"):
        mira.does("roll", stat="wits", traits=["Too proud", "too proud"])
    with refused("unknown_name"):
        mira.does("roll", stat="wits", traits=["Invincible"])


@rule("C3")
def test_a_second_trait_is_refused_without_luck_or_where_the_clamp_would_cancel_it(table):
    with refused("out_of_luck"):
        table.hero().does("roll", stat="wits", traits=TRAITS[:2])
    oren = table.hero("oren", luck=1)
    for dice in (4, -2):
        with refused("luck_wasted"):
            oren.does("roll", stat="wits", traits=TRAITS[:2], modifier={"dice": dice})

    assert oren.pool(stat="wits", traits=TRAITS[:2], modifier={"dice": 3}) == 8


@rule("C1")
def test_a_called_roll_keeps_the_gms_stat_target_and_stakes(table):
    mira = table.hero()
    mira.gets("call_roll", stat="wits", difficulty="hard", stakes="The guards arrive")
    for dodge in ({"stat": "agility"}, {"stat": "wits", "difficulty": "easy"}):
        with refused("called_otherwise"):
            mira.does("roll", **dodge)

    roll = mira.rolls("wits", [6, 6, 1])

    assert (roll.outcome, roll.event("rolled")["stakes"], mira.prompts) == ("partial", "The guards arrive", [])


@rule("C1")
def test_amending_a_call_changes_the_roll_that_answered_it(table):
    mira = table.hero()
    call = mira.gets("call_roll", stat="wits", difficulty="very_hard")
    mira.rolls("wits", [6, 6, 1])
    assert mira.luck == 1

    table.play("amend", act=call.number, command=call["command"] | {"difficulty": "standard"})

    assert mira.luck == 0


@rule("C4")
def test_a_friend_helps_only_if_their_player_offers_or_the_gm_says_so(table):
    mira, oren = table.hero(), table.hero("oren")
    with refused("consent_needed", 403):
        mira.does("roll", stat="wits", helpers=["oren"])
    assert mira.gets("roll", stat="wits", helpers=["Oren"], accept=True).dice == 4

    oren.does("offer_help", to="mira")
    helped = mira.rolls("wits", [1, 1, 1, 1], accept=True)

    assert (helped["command"]["helpers"], oren.luck, mira.pool(stat="wits")) == (["oren"], 0, 3)


@rule("C4")
def test_helping_uses_the_friends_roll_and_needs_them_standing(table):
    mira, oren, pell, ogre = table.hero(), table.hero("oren"), table.hero("pell", hp=0), table.enemy()
    table.does("start_fight")
    for helpers, code in [([pell.id], "hero_down"), (["mira"], "own_helper"), (["oren", "Oren"], "same_helper_twice")]:
        with refused(code):
            mira.gets("roll", stat="wits", helpers=helpers)

    mira.gets("roll", stat="wits", helpers=["oren"])

    with refused("turn_used"):
        oren.attacks(ogre, 2)


@rule("C4")
def test_an_offer_of_help_can_be_taken_back_and_lapses_when_a_fight_starts(table):
    mira, oren = table.hero(), table.hero("oren")
    oren.does("offer_help", to="mira")
    oren.does("offer_help")
    assert mira.pool(stat="wits") == 3

    oren.does("offer_help", to="mira")
    table.does("start_fight")

    assert mira.pool(stat="wits") == 3


COUNTS = {
    3: (8, 12, 6, 1),
    4: (16, 32, 24, 9),
    5: (32, 80, 80, 51),
    6: (64, 192, 240, 233),
    7: (128, 448, 672, 939),
    8: (256, 1024, 1792, 3489),
}


@rule("C5", "C6", "C7", "C43")
@pytest.mark.parametrize("pool", COUNTS)
def test_previews_give_the_exact_odds(table, pool):
    mira = table.hero(stats={}, school="the_answer")
    none, one, two, more = COUNTS[pool]

    def odds(success, partial, miss):
        return {"success": success / 3**pool, "partial": partial / 3**pool, "miss": miss / 3**pool}

    expected = {
        "easy": (odds(one + two + more, 0, none), odds(3**pool, 0, 0)),
        "standard": (odds(two + more, one, none), odds(one + two + more, none, 0)),
        "hard": (odds(more, one + two, none), odds(two + more, none + one, 0)),
        "very_hard": (odds(more, 0, none + one + two), odds(two + more, 0, none + one)),
    }
    for difficulty, both in expected.items():
        asked = {"difficulty": difficulty, "modifier": {"dice": pool - 3}}
        roll, spell = mira.previews(stat="will", **asked), mira.previews("cast", link="sight", **asked)
        assert (roll["odds"], roll["odds_with_luck"]) == both
        assert spell["odds"] == odds(two + more, 0, none + one)


@rule("C28")
def test_a_defends_preview_gives_the_odds_of_being_hurt(table):
    preview = table.hero(hp=4).previews("defend", stat="will", incoming=4)

    assert preview["odds"] == {"unhurt": 33 / 81, "hurt": 32 / 81, "down": 16 / 81}
    assert preview["odds_with_luck"] == {"unhurt": 65 / 81, "hurt": 16 / 81, "down": 0}
