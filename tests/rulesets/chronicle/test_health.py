"""Going down, getting up, recovering, conditions, gear and talents."""

import pytest

from service.rules.testing import refused
from tests.support.marks import rule


@rule("C19", "C21", "C35")
def test_case_12_down_then_a_scar_a_breather_and_a_bandage(table):
    mira = table.hero(hp=3, items=["bandages"])
    table.does("start_fight")
    mira.does("take_damage", amount=7)
    assert (mira.hp, mira.down) == (0, True)
    table.does("end_fight")
    assert (mira.hp, mira.down, mira.prompts) == (1, False, ["scar"])
    mira.does("breather")
    assert mira.hp == 8
    mira.does("use_item", item="bandages")
    assert (mira.hp, mira.count("bandages")) == (11, 0)

    with refused("no_breather"):
        mira.does("breather")
    with refused("unknown_name", 409):
        mira.does("use_item", item="bandages")


@rule("C19")
def test_breathers_do_not_accumulate_or_happen_in_danger(table):
    mira = table.hero(hp=1)
    table.does("start_fight")
    table.does("end_fight")
    table.does("start_scene")
    for recovery in ("breather", "rest"):
        with refused("in_danger"):
            mira.does(recovery)
    table.does("end_scene")

    mira.does("breather")

    with refused("no_breather"):
        mira.does("breather")


@rule("C20", "C33")
@pytest.mark.parametrize(("rations", "hp"), [(2, 15), (0, 9)])
def test_case_13_a_rest_heals_all_with_rations_and_half_without(table, rations, hp):
    mira = table.hero(hp=2, max_hp=15, items=["rations"] * rations)

    mira.does("rest")

    assert (mira.hp, mira.count("rations")) == (hp, rations // 2)


@rule("C21")
def test_a_hero_who_is_down_cannot_act_be_hit_or_be_healed(table):
    mira, oren = table.hero(), table.hero("oren", items=["potion"])
    mira.gets("hit", damage=5)
    mira.does("take_damage", amount=99)
    assert mira.prompts == []

    for command, fields in [("roll", {"stat": "wits"}), ("hit", {"damage": 1}), ("heal", {"amount": 1}), ("rest", {})]:
        with refused("hero_down"):
            mira.gets(command, **fields)
    with refused("hero_down"):
        oren.does("use_item", item="potion", target="mira")


@rule("C21")
def test_with_no_fight_to_end_getting_up_waits_for_the_gm(table):
    mira = table.hero(hp=0)
    with refused("gm_only"):
        mira.does("rise")
    mira.gets("rise")

    table.play("answer", "ana", prompt=table.prompt("scar")["id"], option="write", input="Flinches at bells")

    assert (mira.hp, mira.prompts, mira.pool(stat="wits", traits=["flinches at bells"])) == (1, [], 4)


@rule("C21", "C47")
def test_only_a_heros_player_can_agree_to_their_death(table):
    mira = table.hero(hp=0)
    table.does("start_fight")
    with refused("consent_needed", 403):
        mira.gets("die")

    mira.does("die", text="holding the door")
    table.does("end_fight")

    assert (mira.dead, mira.hp, mira.scars) == (True, 0, [])


@rule("C31")
def test_conditions_change_pools_do_not_stack_and_end_by_their_own_triggers(table):
    mira, ogre = table.hero(weapon=3), table.enemy()
    for condition in ("prone", "prone", "shaken", "hidden"):
        mira.gets("add_condition", condition=condition)
    assert (mira.pool("attack", enemy="ogre"), mira.pool(stat="agility")) == (4, 4)

    mira.attacks(ogre, 2)
    assert list(mira.conditions) == ["prone", "shaken"]
    mira.does("move")
    assert list(mira.conditions) == ["shaken"]
    mira.does("rest")
    assert mira.conditions == {}


@rule("C31")
def test_bleeding_costs_hp_each_round_until_it_is_healed_or_cleared(table):
    mira, ogre = table.hero(items=["bandages"]), table.enemy()
    table.does("start_fight")
    for character in (mira, ogre):
        character.gets("add_condition", condition="bleeding")
    table.does("end_round")
    assert (mira.hp, ogre.hp) == (13, 23)

    mira.does("use_item", item="bandages")
    ogre.gets("remove_condition", condition="Bleeding")
    table.does("end_round")

    assert (mira.hp, ogre.hp) == (14, 23)


@rule("C22", "C33", "C34")
def test_the_newest_armour_and_weapon_are_in_use_and_bare_hands_deal_one(table):
    mira, ogre = table.hero(armour=2), table.enemy(armour=0)
    assert (mira.attacks(ogre, 2).event("rolled")["stat"], ogre.hp) == ("strength", 22)

    for item in ("padded_coat", "dagger", "longsword"):
        mira.gets("give_item", item=item)
    mira.attacks(ogre, 2)
    mira.attacks(ogre, 2, weapon="Dagger")
    assert (mira.armour, ogre.hp) == (1, 12)
    mira.does("equip_item", item="coat")
    assert mira.armour == 2


@rule("C34")
def test_a_declared_item_counts_only_where_it_is_named_and_fits(table):
    mira = table.hero(items=["lockpicks"])

    assert (mira.pool(stat="agility"), mira.pool(stat="agility", items=["Fine lockpicks"])) == (5, 6)
    with refused("item_does_not_fit"):
        mira.does("roll", stat="wits", items=["lockpicks"])


@rule("C33")
def test_a_gift_changes_hands_without_being_put_on(table):
    mira, oren = table.hero(items=["padded_coat"]), table.hero("oren", armour=2)

    mira.does("remove_item", item="padded_coat", to="oren")

    assert (mira.armour, oren.armour, oren.count("padded_coat")) == (0, 2, 1)


@rule("C24", "C35")
def test_a_consumable_can_heal_an_ally_and_is_the_quick_act(table):
    mira, oren = table.hero(items=["potion", "potion"]), table.hero("oren", hp=10)
    table.does("start_fight")

    mira.does("use_item", item="potion", target="oren")

    assert oren.hp == 14
    with refused("turn_used"):
        mira.does("use_item", item="potion")


@rule("C16", "C17")
def test_case_19_a_fights_end_readies_nothing_and_a_breather_does(table):
    mira, ogre = table.hero(weapon=3, talents=["called_shot"]), table.enemy()
    table.does("start_fight")
    assert mira.attacks(ogre, 0, talent="Called Shot").dice == 7
    table.does("end_fight")
    table.does("start_fight")
    with refused("talent_spent"):
        mira.attacks(ogre, 2, talent="called_shot")
    table.does("end_fight")

    mira.does("breather")

    assert mira.pool("attack", enemy="ogre", talent="called_shot") == 7


@rule("C16", "C17")
def test_a_session_talent_returns_only_when_a_session_starts(table):
    mira = table.hero(talents=["an_old_friend"])
    mira.does("use_talent", talent="an_old_friend")
    mira.does("rest")
    with refused("talent_spent"):
        mira.does("use_talent", talent="an_old_friend")

    table.play("start_session")

    assert mira.talents["an_old_friend"]["spent"] is False


@rule("C16")
def test_a_passive_hides_a_hero_whose_sneak_attack_needs_it(table):
    mira, ogre = table.hero(weapon=3, talents=["sneak_attack", "never_seen_coming"]), table.enemy()
    table.does("start_fight")

    attack = mira.attacks(ogre, 2, talent="sneak_attack")
    table.does("end_round")

    assert (attack.dice, ogre.hp) == (6, 24 - (6 + 3 - 1))
    with refused("talent_does_not_fit"):
        mira.attacks(ogre, 2, talent="sneak_attack")


@rule("C16")
def test_talents_block_heal_and_cure(table):
    mira = table.hero(talents=["not_today", "thick_hide", "rally"])
    mira.defends(1, "will", incoming=12, talent="not_today")
    mira.gets("add_condition", condition="shaken")
    assert mira.hp == 14 - (12 - 2 - 4 - 1)

    mira.does("use_talent", talent="rally")

    assert (mira.hp, mira.conditions) == (11, {})


def test_a_new_maximum_is_told_with_the_hp_that_it_leaves(table):
    assert table.hero(hp=10, upgrades=1).does("spend_upgrade", max_hp=True)["text"].endswith("Mira is at 13/17 HP.")
