import pytest

from service.rules.testing import refused
from tests.rulesets.valoria.play import FAIL, PASS, Table
from tests.support.marks import rule


def caster(table, *holding, **sheet):
    return table.character("mira", **{"magic": 1, "traditions": ["hearts"], "holding": holding} | sheet)


@rule("V23", "V24")
@pytest.mark.parametrize(("card", "left"), [("Soothing Touch", 3), ("7 of hearts", 2)])
def test_case_13_a_higher_card_heals_more(table, card, left):
    mira, oren = caster(table, card), table.character("oren", wounds=4)

    mira.casts(card, [5, 3, 2, 1], target=oren)

    assert (oren.wounds, mira.hand, len(mira.discards)) == (left, [], 1)


@rule("V23")
def test_a_failed_spell_costs_its_card_and_does_nothing(table):
    mira = caster(table, "7H", wounds=2)

    mira.casts("7H", FAIL)

    assert (mira.wounds, mira.discards) == (2, ["7_of_hearts"])
    with refused("card_not_held"):
        mira.does("cast", card="7H")


@rule("V14", "V23")
@pytest.mark.parametrize(("dice", "wounds"), [([5, 2, 2, 2], 1), ([5, 5, 2, 2], 2)])
def test_a_damaging_spell_meets_armour_and_no_defence(table, dice, wounds):
    mira, orc = caster(table, "5C"), table.foe("orc", items=["leather"])

    assert (mira.casts("5C", dice, target=orc).pools, orc.wounds) == ([4], wounds)


@rule("V23")
def test_a_harmful_spell_needs_a_target_or_a_story(table):
    mira = caster(table, "5C")

    with refused(status=422):
        mira.does("cast", card="5C")
    assert "the rope burns through" in mira.casts("5C", effect="the rope burns through").text


@rule("V20", "V23")
def test_a_ward_is_armour_until_its_casters_next_turn(table):
    mira, oren, orc = caster(table, "5D"), table.character("oren", body=1), table.foe("orc", items=["sword"])
    table.fight(mira, oren, orc)
    mira.casts("5D", target=oren)
    mira.ends_turn()
    oren.ends_turn()

    assert orc.attacks(oren, [5, 2, 2], against=[2]).one("wounded")["blocked"] == 2
    orc.ends_turn()
    assert (oren.wounds, oren.effects) == (0, [])


@rule("V20", "V23")
def test_a_hex_takes_dice_from_one_roll_of_any_kind(table):
    mira, orc = caster(table, "5S"), table.foe("orc", body=5)

    mira.casts("5S", target=orc)

    assert [mira.attacks(orc, FAIL).pools[1] for _ in range(2)] == [3, 5]


@rule("V24")
def test_a_game_may_replace_or_remove_a_spell(table):
    mira = caster(table, "2H", "3H", wounds=3)
    tea = {"name": "Strong Tea", "effect": "heal", "amount": 3, "difficulty": 1}
    table.play("define_content", content={"spells": {"2_of_hearts": tea, "3_of_hearts": None}})

    assert mira.casts("3H").one("spell_settled")["name"] == "3 of Hearts"
    assert mira.casts("strong tea").one("healed")["amount"] == 3


@rule("V25", "V26")
def test_case_16_a_failed_joker_still_brings_wild_magic(table):
    mira, orc = caster(table, "Joker"), table.foe("orc")
    with refused(status=422):
        mira.does("cast", card="Joker", target=orc)

    cast = mira.casts("Joker", [6, 4, 2, 1], spell="Ace of Clubs", target=orc, wild=1)

    assert (cast.outcome, cast.one("roll_settled")["difficulty"], orc.wounds, mira.wounds) == ("failure", 3, 0, 1)


@rule("V26")
@pytest.mark.parametrize(("face", "cards", "dice"), [(2, 1, 3), (3, 2, 2), (4, 2, 3), (5, 2, 4), (6, 3, 3)])
def test_the_rest_of_the_wild_magic_table(table, face, cards, dice):
    mira = caster(table, "Joker", "2H", "3H")

    mira.casts("Joker", spell="4H", wild=face)

    assert (mira.hand_size, mira.rolls().pools, mira.rolls().pools) == (cards, [dice], [3])


@rule("V27")
def test_a_run_is_one_roll_at_the_highest_difficulty_and_every_card_works():
    table = Table(suit_combos=True)
    mira, orc = caster(table, "KC", "AC", magic=4), table.foe("orc", body=9, items=["leather"])

    cast = mira.casts("KC", [6, 6, 6, 2, 2, 2, 2], combo=["AC"], target=orc)

    assert (cast.one("roll_settled")["difficulty"], orc.wounds, mira.hand) == (3, 4 + 5 - 1, [])


@rule("V27")
@pytest.mark.parametrize(
    ("play", "code"),
    [
        ({"combo": ["4H"]}, "not_a_run"),
        ({"combo": ["AH"]}, "not_a_run"),
        ({"combo": ["3C"]}, "not_a_run"),
        ({"combo": ["Joker"]}, "not_a_run"),
        ({"combo": ["3H"], "effect": "I win"}, "gm_only"),
    ],
)
def test_a_combination_is_an_unbroken_run_whose_story_is_the_gms(play, code):
    mira = caster(Table(suit_combos=True), "2H", "3H", "4H", "AH", "3C", "Joker")

    with refused(code):
        mira.does("cast", card="2H", **play)


@rule("V27")
def test_combinations_are_off_until_the_gm_turns_them_on(table):
    with refused("house_rule_off"):
        caster(table, "2H", "3H").does("cast", card="2H", combo=["3H"])


@rule("V1", "V33")
def test_case_10_a_pool_never_falls_below_one_die(table):
    pool = caster(table, "2H", mind=1, wounds=5).preview("cast", card="2H", quick=True)["pool"]

    assert (sum(part["dice"] for part in pool["parts"]), pool["dice"], pool["clamped"]) == (-1, 1, True)


@rule("V33", "V34")
def test_a_turn_holds_one_quick_cast_and_one_other_and_the_guard_counts_once(table):
    mira, orc = caster(table, "2H", "3H", "4H"), table.foe("orc")
    table.fight(mira, orc)

    assert mira.casts("2H", quick=True, defensive=True).pools == [2]
    with refused("minor_action_used"):
        mira.does("cast", card="3H", quick=True)
    assert mira.casts("3H", defensive=True).pools == [3]
    mira.ends_turn()
    with refused("not_your_turn"):
        mira.does("cast", card="4H", quick=True)
    assert mira.defence_against(orc) == 4


@rule("V35")
@pytest.mark.parametrize(("dice", "wounds"), [([6, 5, 3, 2, 1], 3), ([6, 5, 5, 2, 1], 4), ([5, 4, 3, 2, 1], 0)])
def test_case_18_a_spell_weapon_adds_its_spell_to_one_blow(table, dice, wounds):
    mira, orc = caster(table, "5C", melee=2, items=["sword"]), table.foe("orc", items=["leather"])

    assert mira.does("imbue_weapon", card="5C").draws == []
    mira.attacks(orc, dice, against=[5, 2, 1])

    assert (orc.wounds, mira.discards, mira.effects) == (wounds, ["5_of_clubs"], [])


@rule("V35")
def test_a_spell_weapon_is_part_of_the_attack_and_can_be_countered_before_it(table):
    mira, witch = caster(table, "5S", "6S"), table.foe("witch", traditions=["spades"])
    table.fight(mira, witch)

    mira.does("imbue_weapon", card="5S")
    with refused("prompt_open"):
        mira.attacks(witch)
    witch.does("pass_counter")
    for command, fields in (("defend", {}), ("imbue_weapon", {"card": "6S"})):
        with refused("attack_begun"):
            mira.does(command, **fields)
    mira.attacks(witch, PASS, against=[2, 2, 2])

    assert (witch.wounds, [effect["amount"] for effect in witch.effects]) == (2, [-2])
