from collections import Counter
from itertools import product

import pytest

from projections.valoria.odds import odds_against_difficulty, odds_against_pool
from service.rules.testing import refused
from tests.rulesets.valoria.play import PASS
from tests.support.marks import rule


@rule("V1", "V2", "V3", "V4")
def test_case_1_two_successes_pass_moderate_and_fail_hard(table):
    mira = table.character("mira", body=3, stealth=2)

    assert mira.rolls(skill="stealth", dice=[6, 5, 4, 2, 1]).outcome == "success"
    assert mira.rolls(skill="stealth", dice=[6, 5, 4, 2, 1], difficulty=3).outcome == "failure"


@rule("V4")
@pytest.mark.parametrize(
    ("dice", "difficulty", "outcome"),
    [([6, 5, 2, 1], 2, "critical_success"), ([6, 5, 2, 1], 3, "failure"), ([6, 5, 5, 2, 1], 3, "critical_success")],
)
def test_case_2_half_the_dice_make_a_critical_only_of_a_roll_that_passes(table, dice, difficulty, outcome):
    assert table.character("mira", body=len(dice)).rolls(dice=dice, difficulty=difficulty).outcome == outcome


@rule("V5")
@pytest.mark.parametrize(
    ("dice", "outcome"), [([4, 3, 1], "critical_failure"), ([4, 3, 2], "failure"), ([5, 1, 1], "failure")]
)
def test_case_3_a_critical_failure_takes_a_one_and_no_success(table, dice, outcome):
    assert table.character("mira").rolls(dice=dice).outcome == outcome


@rule("V3")
def test_a_hopeless_roll_is_allowed(table):
    assert table.character("mira", body=2).rolls(dice=[6, 6], difficulty=5).outcome == "failure"


@rule("V1")
def test_a_second_skill_and_extra_dice_are_the_gms_to_allow(table):
    mira = table.character("mira", stealth=2, lore=1)
    both = {"attribute": "body", "skill": "Stealth", "extra_skills": ["lore"]}

    with refused("gm_only"):
        mira.pool(**both)
    with refused("gm_only"):
        mira.rolls(modifier={"dice": 1, "reason": "I feel lucky"})
    with refused(status=422):
        mira.pool(by="gm", **both | {"extra_skills": ["stealth"]})
    assert mira.pool(by="gm", modifier={"dice": 20, "reason": "A miracle"}, **both) == 26


@rule("V1")
def test_a_listed_skill_is_tried_at_no_dice_and_a_misspelt_one_is_refused(table):
    mira = table.character("mira", juggling=2)

    assert (mira.pool(attribute="MIND", skill="lore"), mira.pool(attribute="mind", skill=" JUGGLING")) == (3, 5)
    with refused("unknown_name") as refusal:
        mira.rolls(skill="Stelth")
    assert refusal.value.extra["nearest"] == "stealth"
    with refused(status=422):
        mira.rolls("strength")


@rule("V3")
def test_a_called_roll_is_made_as_the_gm_fixed_it(table):
    mira = table.character("mira", lore=1)
    mira.does("call_roll", by="gm", attribute="mind", skill="lore", difficulty=4, modifier={"dice": 1, "reason": "Map"})

    roll = mira.rolls("mind", difficulty=1, dice=[6, 6, 6, 2, 2])

    assert (roll.outcome, roll.command["difficulty"], table.prompts("roll")) == ("failure", 4, [])


@rule("V3", "V8")
def test_a_called_roll_needs_no_turn_and_follows_a_correction_of_the_call(table):
    mira, orc = table.character("mira"), table.foe("orc")
    table.fight(orc, mira)
    call = mira.does("call_roll", by="gm", attribute="body", difficulty=3)
    roll = mira.rolls(dice=[6, 6, 2])

    table.amend(call, difficulty=2)

    corrected = table.acts(history="corrected")[roll.number - 1]
    assert (roll.outcome, corrected["events"][-1]["outcome"]) == ("failure", "critical_success")


def test_entered_dice_must_match_the_pool(table):
    with refused("wrong_dice_count") as refusal:
        table.character("mira").rolls(dice=[6])
    assert refusal.value.extra["needed"] == 3


def test_a_blind_roll_uses_up_its_bonus_only_when_revealed(table):
    mira = table.character("mira")
    mira.does("grant_bonus", by="gm", dice=2, reason="A good plan")

    roll = mira.rolls(by="gm", visibility="blind", dice=PASS)
    assert (roll.pools, len(mira.effects)) == ([5], 1)

    table.play("reveal", act=roll.number)
    assert mira.effects == []


def judged(faces, passed):
    successes = sum(face >= 5 for face in faces)
    if passed:
        return "critical_success" if 2 * successes >= len(faces) else "success"
    return "critical_failure" if successes == 0 and 1 in faces else "failure"


def shares(outcomes):
    counts = Counter(outcomes)
    names = ("critical_success", "success", "failure", "critical_failure")
    return pytest.approx({name: counts[name] / counts.total() for name in names})


@rule("V2", "V4", "V5")
@pytest.mark.parametrize(("dice", "difficulty"), [(1, 1), (2, 3), (3, 1), (4, 2), (5, 2), (5, 4)])
def test_odds_are_the_count_of_every_way_the_dice_can_fall(dice, difficulty):
    falls = product(range(1, 7), repeat=dice)

    assert odds_against_difficulty(dice, difficulty) == shares(
        judged(faces, sum(face >= 5 for face in faces) >= difficulty) for faces in falls
    )


@rule("V9")
@pytest.mark.parametrize(("dice", "opposing"), [(1, 1), (3, 0), (3, 2), (2, 3), (4, 1)])
def test_opposed_odds_are_the_count_of_every_way_both_pools_can_fall(dice, opposing):
    falls = product(range(1, 7), repeat=dice + opposing)

    assert odds_against_pool(dice, opposing) == shares(
        judged(faces[:dice], sum(face >= 5 for face in faces[:dice]) > sum(face >= 5 for face in faces[dice:]))
        for faces in falls
    )


@rule("V4")
def test_criticals_get_rarer_with_skill_as_the_book_has_it(table):
    mira = table.character("mira")
    percentages = []
    for body in range(1, 9):
        mira.does("edit_sheet", by="gm", attributes={"body": body})
        percentages.append(
            round(100 * mira.preview("roll", attribute="body", difficulty=1)["odds"]["critical_success"], 1)
        )

    assert percentages == [33.3, 55.6, 25.9, 40.7, 21.0, 32.0, 17.3, 25.9]
