import pytest

from service.rules.testing import refused
from tests.rulesets.valoria.play import FAIL, PASS
from tests.support.marks import rule


def latecomers(table, *arrivals):
    """The order of those who join a fight with these initiative dice."""
    table.does("start_fight", characters=[table.foe("post").id])
    for character, dice in arrivals:
        character.does("join_fight", dice=dice)
    return [id for id in table.order if id != "post"]


@rule("V7")
def test_case_4_initiative_goes_by_successes_and_then_by_the_larger_pool(table):
    a, b, c = table.character("a"), table.character("b", reflexes=1), table.character("c")

    assert latecomers(table, (a, [6, 5, 2]), (b, [5, 5, 3, 1]), (c, [6, 6, 5])) == ["c", "b", "a"]


@rule("V7")
def test_a_full_tie_goes_to_players_and_then_to_whoever_came_first(table):
    arrivals = table.foe("orc"), table.character("oren"), table.character("mira")

    assert latecomers(table, *((one, [5, 2, 2]) for one in arrivals)) == ["oren", "mira", "orc"]


@rule("V5", "V7", "V16")
def test_a_fight_opens_with_everyone_present_rolling_body_and_reflexes(table):
    table.character("mira", reflexes=2)
    table.foe("orc", wounds=4)
    table.character("pell").does("edit_sheet", away=True)

    started = table.does("start_fight")

    successes = {rolled["character"]: rolled["successes"] for rolled in started.all("rolled")}
    assert (started.pools, started.all("roll_settled")) == ([5, 2], [])
    assert [one["initiative"] for one in table.combat["order"]] == sorted(successes.values(), reverse=True)
    assert (table.combat["round"], table.turn) == (1, table.order[0])


@rule("V6")
def test_everyone_has_one_turn_a_round(table):
    mira, orc = table.character("mira"), table.foe("orc")
    table.fight(mira, orc)

    with refused("not_your_turn"):
        orc.attacks(mira)
    mira.ends_turn()
    with refused("not_your_character"):
        table.does("end_turn", by="ana")
    table.does("end_turn")

    assert (table.combat["round"], table.turn) == (2, "mira")


@rule("V6", "V17")
def test_the_incapacitated_are_passed_over_and_keep_their_place(table):
    mira, oren, orc = table.character("mira"), table.character("oren", wounds=6), table.foe("orc")
    table.fight(mira, oren, orc)

    mira.ends_turn()
    assert table.turn == "orc"
    oren.does("heal", by="gm", amount=1)
    orc.ends_turn()
    mira.ends_turn()

    assert (table.combat["round"], table.turn) == (2, "oren")


@rule("V6")
def test_a_fight_in_which_everyone_has_fallen_waits_for_someone_to_get_up(table):
    mira = table.character("mira")
    table.fight(mira)

    mira.does("take_wounds", amount=9)
    assert table.turn is None
    mira.does("heal", by="gm", amount=1)
    assert table.turn == "mira"


@rule("V8")
def test_movement_is_split_around_one_action(table):
    mira, orc = table.character("mira"), table.foe("orc")
    table.fight(mira, orc)

    mira.does("move", spaces=2)
    mira.rolls()
    with refused("action_used"):
        mira.attacks(orc)
    with refused("too_far"):
        mira.does("move", spaces=4)
    assert mira.does("move", spaces=3).one("moved")["left"] == 0


@rule("V8")
def test_an_outsider_must_join_before_acting_on_a_fight(table):
    mira, orc = table.character("mira"), table.foe("orc")
    table.fight(orc)

    with refused("join_fight_first"):
        mira.attacks(orc)


@rule("V9")
def test_case_5_a_tie_is_a_miss(table):
    mira, orc = table.character("mira", melee=2), table.foe("orc")

    assert mira.attacks(orc, [6, 5, 3, 2, 1], against=[5, 5, 1]).outcome == "failure"
    assert mira.attacks(orc, FAIL, against=[2, 2, 2]).outcome == "failure"
    assert orc.wounds == 0


@rule("V9", "V17")
def test_the_incapacitated_roll_no_defence(table):
    mira, orc = table.character("mira"), table.foe("orc", wounds=6)

    attack = mira.attacks(orc, [5, 2, 2])

    assert (attack.pools, attack.outcome) == ([3], "success")


@rule("V9")
def test_the_defender_chooses_the_defence_and_the_weapon_suggests_the_attack(table):
    mira, oren = table.character("mira", ranged=2, items=["bow"]), table.character("oren", owner="ben", shield=2)

    with refused("gm_only"):
        oren.does("edit_sheet", defence_skill="Lore")
    oren.does("edit_sheet", defence_skill="shield")
    with refused("gm_only"):
        mira.attacks(oren, defence_skill="Reflexes")

    assert mira.attacks(oren).pools == [5, 5]


def test_a_weapon_from_the_content_may_spell_its_attribute_in_any_case(table):
    rod = {"kind": "weapon", "name": "Rod", "damage": 1, "attribute": "Mind"}
    table.play("define_content", content={"items": {"rod": rod}})

    assert table.character("mira", mind=5, items=["rod"]).pool("attack", target=table.foe("orc")) == 5


@rule("V13", "V14")
@pytest.mark.parametrize(("dice", "wounds"), [([6, 5, 3, 2, 1], 1), ([6, 5, 5, 2, 1], 2)])
def test_case_6_a_hit_deals_the_weapon_less_armour_and_a_critical_one_more(table, dice, wounds):
    mira, orc = table.character("mira", melee=2, items=["sword"]), table.foe("orc", items=["leather"])

    mira.attacks(orc, dice, against=[5, 2, 1])

    assert orc.wounds == wounds


@rule("V13", "V14")
@pytest.mark.parametrize(("dice", "outcome", "wounds"), [([5, 3, 2], "success", 0), ([6, 5, 2], "critical_success", 1)])
def test_case_7_a_critical_wounds_through_any_armour(table, dice, outcome, wounds):
    mira, orc = table.character("mira", items=["dagger"]), table.foe("orc", body=2, items=["plate"])

    assert (mira.attacks(orc, dice, against=[4, 2]).outcome, orc.wounds) == (outcome, wounds)


@rule("V13")
@pytest.mark.parametrize(("weapon", "armour", "wounds"), [(None, ["leather", "plate"], 1), ("Unarmed", [], 1)])
def test_one_armour_counts_and_fists_deal_one(table, weapon, armour, wounds):
    mira, orc = table.character("mira", items=["dagger", "greataxe"]), table.foe("orc", body=1, items=armour)

    mira.attacks(orc, [5, 2, 2], against=[2], weapon=weapon)

    assert orc.wounds == wounds


@rule("V10", "V33", "V34")
def test_case_11_defend_and_defensive_casting_stack_until_the_next_turn(table):
    mira = table.character("mira", body=2, reflexes=1, magic=2, traditions=["hearts"], holding=["2H"])
    orc = table.foe("orc")
    table.fight(mira, orc)

    mira.does("defend")
    cast = mira.casts("2H", FAIL, quick=True, defensive=True)
    mira.ends_turn()
    assert (cast.pools, orc.attacks(mira, FAIL).pools[1]) == ([3], 5)
    table.does("edit_fight", action_used=False)
    assert mira.defence_against(orc) == 5
    orc.ends_turn()
    mira.ends_turn()
    assert mira.defence_against(orc) == 3


@rule("V11")
def test_case_12_help_stacks_and_is_used_by_the_next_action_alone(table):
    mira, orc = table.character("mira", melee=1), table.foe("orc")
    for helper in ("oren", "pell"):
        table.character(helper).does("assist", target=mira)

    assert orc.attacks(mira, FAIL).pools[1] == 3
    assert [mira.attacks(orc, FAIL).pools[0] for _ in range(2)] == [6, 4]


@rule("V10", "V11")
def test_help_is_one_die_from_each_of_the_others_and_ends_with_the_fight(table):
    mira, oren = table.character("mira"), table.character("oren")
    oren.does("assist", target=mira)

    with refused("already_assisting"):
        oren.does("assist", target=mira)
    with refused("cannot_assist_self"):
        mira.does("assist", target=mira)
    assert table.fight(mira, oren).pools == [3, 3]
    mira.does("defend")
    assert len(mira.effects) == 2
    table.does("end_fight")
    assert mira.effects == []


def test_a_client_that_knows_no_rules_can_fight_by_prompts(table):
    mira, orc = table.character("mira"), table.foe("orc")
    table.fight(mira, orc)
    (prompt,) = table.prompts("turn", by="ana")
    assert [option["id"] for option in prompt["options"]] == ["attack.orc", "defend", "end"]

    table.play("answer", by="ana", prompt=prompt["id"], option="attack.orc")
    assert [option["id"] for option in table.prompts("turn")[0]["options"]] == ["end"]
    table.play("answer", by="ana", prompt=prompt["id"], option="end")

    assert table.turn == "orc"


def test_turns_follow_what_was_played_when_a_ruling_revives_someone(table):
    mira, oren, orc = table.character("mira"), table.character("oren"), table.foe("orc")
    table.fight(mira, oren, orc)
    fall = oren.does("take_wounds", amount=6)
    for _ in range(2):
        mira.attacks(orc, PASS, against=[6, 6, 6])
        mira.ends_turn()
        orc.ends_turn()
    mira.does("defend")

    ruling = table.undo(fall)

    assert ruling["events"][0]["broken"] == []
    assert (table.combat["round"], table.turn, oren.wounds, len(mira.effects)) == (3, "mira", 0, 1)


@rule("V7", "V8")
def test_a_player_cannot_step_out_of_a_fight_for_free_actions_and_a_new_initiative(table):
    mira, orc = table.character("mira"), table.foe("orc")
    table.fight(mira, orc)
    with refused("gm_only"):
        mira.does("leave_fight")

    left = mira.does("leave_fight", by="gm", reason="out of the window")

    assert "Mira leaves the fight: out of the window." in left.text
    assert table.order == ["orc"]


def test_a_blow_to_the_fallen_adds_no_more_wounds(table):
    mira, orc = table.character("mira"), table.foe("orc", wounds=6)

    assert "Orc takes no more Wounds (6/6, incapacitated)." in mira.attacks(orc, PASS).text


def test_a_roll_records_each_part_of_its_pool(table):
    rolled = table.character("mira", lore=1).rolls("mind", skill="lore", modifier={"dice": -1}).one("rolled")

    assert rolled["kind"] == "check"
    assert [tuple(part.values()) for part in rolled["parts"]] == [
        ("attribute", "Mind", 3),
        ("skill", "Lore", 1),
        ("modifier", "Circumstances", -1),
    ]
