"""Rounds, attacks, Defends and enemies."""

import pytest

from service.rules.testing import refused
from tests.rulesets.chronicle.play import Table
from tests.support.marks import rule


@rule("C22", "C25")
def test_case_7_damage_is_successes_times_the_weapon_less_armour_and_at_least_one(table):
    mira, ogre = table.hero(weapon=3), table.enemy()
    mira.does("attack", enemy="ogre", dice=[6, 5, 5, 2, 1])
    oren, knight = table.hero("oren", weapon=2, stats={}), table.enemy("knight", armour=3)
    oren.does("attack", enemy="knight", dice=[6, 2, 1])

    assert (ogre.hp, mira.prompts, knight.hp, oren.prompts) == (16, [], 23, ["defend"])


@rule("C25")
def test_lucks_success_deals_damage_and_a_very_hard_miss_deals_none(table):
    mira, ogre = table.hero(weapon=3, luck=1), table.enemy()
    mira.answers("spend_luck", mira.attacks(ogre, 2))
    assert ogre.hp == 16

    mira.attacks(ogre, 2, difficulty="very_hard")

    assert ogre.hp == 16


@rule("C28")
def test_case_8_each_success_blocks_two_and_then_armour_counts(table):
    mira, _ = table.hero(armour=2), table.enemy()
    mira.gets("hit", damage=9, enemy="ogre")

    defend = mira.does("defend", stat="agility", dice=[6, 5, 3, 2, 1])

    assert (mira.hp, defend.outcome) == (11, None)
    assert defend["text"].endswith("Mira blocks 4 and armour stops 2. Mira loses 3 HP. Mira is at 11/14 HP.")


@rule("C22")
@pytest.mark.parametrize(("incoming", "floor", "lost"), [(5, "one", 1), (5, "zero", 0), (4, "one", 0)])
def test_case_9_what_reaches_armour_does_at_least_one(incoming, floor, lost):
    mira = Table(settings={"damage_floor": floor}).hero(armour=2, stats={"strength": 1})

    mira.does("defend", stat="will", incoming=incoming, dice=[6, 5, 1])

    assert mira.hp == 14 - lost


@rule("C26", "C28")
def test_case_10_a_partial_draws_a_strike_back_of_half(table):
    mira, ogre = table.hero(weapon=3, armour=2), table.enemy()

    attack = mira.does("attack", enemy="ogre", dice=[5, 3, 2, 2, 1])
    mira.does("defend", stat="agility", dice=[4, 3, 2, 1, 1])

    assert (ogre.hp, attack.event("threatened")["damage"], mira.hp, mira.luck) == (22, 4, 12, 0)
    with refused("no_cost_due"):
        table.does("offer_costs", roll=attack.number, costs=[{"hp": 2}])


@rule("C26", "C30")
def test_case_10_a_felled_enemy_does_not_strike_back(table):
    mira, ogre = table.hero(weapon=3), table.enemy(hp=2)

    mira.attacks(ogre, 1)

    assert (ogre.down, mira.prompts) == (True, [])
    with refused("enemy_out"):
        mira.attacks(ogre, 1)


@rule("C26")
def test_the_gm_can_waive_a_strike_back(table):
    mira, ogre = table.hero(weapon=3), table.enemy()
    mira.attacks(ogre, 1)

    table.does("waive", prompt=table.prompt("defend")["id"], reason="Out of reach")

    assert (mira.prompts, mira.hp) == ([], 14)


@rule("C27")
@pytest.mark.parametrize(("answer", "lost"), [("accept_roll", 7), ("spend_luck", 5)])
def test_case_11_a_miss_leaves_the_hero_exposed_and_its_luck_can_go_on_the_defend(table, answer, lost):
    mira, _ = table.hero(weapon=3, armour=2), table.enemy()
    attack = mira.does("attack", enemy="ogre", dice=[4, 4, 3, 2, 1])
    assert (mira.luck, attack.event("threatened")["damage"]) == (1, 11)

    mira.answers(answer, mira.does("defend", stat="agility", dice=[5, 3, 2, 2, 1]))

    assert (mira.hp, mira.gets("hit", damage=9).event("threatened")["damage"]) == (14 - lost, 9)


@rule("C26", "C27", "C31")
def test_exposed_does_not_stack_and_only_a_full_move_carries_its_rider():
    viper = {"name": "Viper", "hp": 30, "damage": 4, "condition": "bleeding"}
    table = Table(content={"bestiary": {"viper": viper}})
    mira, viper = table.hero(), table.enemy("viper", bestiary="viper")
    mira.attacks(viper, 1)
    mira.defends(0)
    assert mira.conditions == {}
    mira.gets("add_condition", condition="exposed")

    mira.attacks(viper, 0)
    mira.defends(0, accept=True)

    assert (mira.hp, list(mira.conditions)) == (14 - 2 - 6, ["bleeding"])


@rule("C13", "C26")
def test_defending_accepts_the_attack_that_provoked_it(table):
    mira, ogre = table.hero(weapon=3, luck=1), table.enemy()
    mira.attacks(ogre, 1)

    mira.defends(0, accept=True)

    assert (ogre.hp, mira.hp, mira.prompts) == (22, 10, [])


@rule("C28")
def test_an_open_defend_blocks_its_hero_and_the_round_but_not_the_end_of_the_fight(table):
    mira, oren = table.hero(), table.hero("oren")
    table.does("start_fight")
    mira.gets("hit", damage=9)
    for blocked in (lambda: mira.does("roll", stat="wits"), lambda: table.does("end_round")):
        with refused("prompt_open"):
            blocked()
    with refused("cannot_defend"):
        mira.does("defend", stat="wits")
    oren.scores(2, stat="wits")

    table.does("end_fight")

    assert (mira.hp, mira.prompts) == (14, [])


@rule("C28")
def test_a_defend_with_no_success_gives_luck_only_under_the_setting(table):
    mira = table.hero()
    mira.defends(0, incoming=1)
    assert mira.luck == 0

    table.play("change_settings", settings={"defend_miss_luck": True})
    mira.defends(0, incoming=1)

    assert mira.luck == 1


@rule("C23", "C24")
def test_a_turn_is_a_move_a_roll_and_a_quick_act_and_the_next_hero_ends_it(table):
    mira, oren, ogre = table.hero(), table.hero("oren"), table.enemy()
    table.does("start_fight")
    mira.does("quick_act", text="shouts")
    mira.attacks(ogre, 1)
    mira.defends(3)
    with refused("turn_used"):
        mira.does("roll", stat="wits")
    assert (table.combat["turn"], table.combat["phase"]) == ("mira", "heroes")

    oren.attacks(ogre, 2)

    assert (table.combat["turn"], table.combat["phase"]) == ("oren", "enemies")
    with refused("turn_over"):
        mira.does("move")
    table.does("end_round")
    mira.does("move")
    assert (table.combat["round"], table.combat["waiting"]) == (2, ["mira", "oren"])


@rule("C23")
def test_enemies_wait_for_heroes_who_are_standing_and_present_unless_the_gm_forces_it(table):
    mira, oren, _, _ = table.hero(), table.hero("oren"), table.hero("pell", hp=0), table.enemy()
    table.does("start_fight")
    oren.gets("edit_sheet", away=True)
    assert table.combat["waiting"] == ["mira"]
    with refused("heroes_first"):
        table.does("enemy_move", enemy="ogre", targets=["mira"])

    table.does("start_enemy_phase")

    with refused("turn_over"):
        mira.does("move")
    assert table.does("enemy_move", enemy="ogre", targets=["mira"]).event("threatened")["damage"] == 9


@rule("C24")
def test_only_the_gm_makes_a_roll_free(table):
    mira = table.hero()
    table.does("start_fight")
    with refused("gm_only"):
        mira.does("roll", stat="wits", free=True)

    mira.gets("roll", stat="wits", free=True)

    assert table.combat["waiting"] == ["mira"]


@rule("C27", "C29")
def test_an_enemy_has_one_move_a_round_and_each_special_once_a_fight(table):
    mira, oren, ogre = table.hero(), table.hero("oren"), table.enemy(bestiary="ogre")
    sweep = {"enemy": "ogre", "targets": ["mira", "oren"], "special": "sweep"}
    table.does("start_fight")
    mira.attacks(ogre, 1)
    mira.defends(4)
    oren.does("end_turn")
    table.does("enemy_move", **sweep)
    mira.defends(4)
    oren.defends(1)
    assert (mira.hp, mira.conditions, oren.hp, list(oren.conditions)) == (14, {}, 9, ["prone"])
    with refused("already_moved"):
        table.does("enemy_move", enemy="ogre", targets=["mira"])
    table.does("end_round")
    table.does("start_enemy_phase")

    with refused("special_used"):
        table.does("enemy_move", **sweep)
    table.does("end_fight")
    assert ogre.used_specials == []


@rule("C29")
def test_players_can_use_a_weakness_once_it_is_revealed(table):
    mira, ogre = table.hero(weapon=3), table.enemy(armour=3, weakness="A bad knee")
    with refused("gm_only"):
        mira.attacks(ogre, 2, weakness=True)

    table.does("reveal_enemy", enemy="ogre", stats=False)
    mira.attacks(ogre, 2, weakness=True)

    seen = table.state("ana")["sheets"]["ogre"]
    assert (ogre.hp, seen["hp"], seen["weakness"]["text"]) == (18, None, "A bad knee")


@rule("C30")
def test_enemies_join_and_flee_and_only_the_gm_ends_the_fight(table):
    mira, ogre = table.hero(), table.enemy()
    table.does("start_fight")
    rat = table.enemy("rat")
    ogre.gets("take_damage", amount=24)
    assert table.combat["enemies"] == ["ogre", "rat"]

    rat.gets("leave_fight", reason="It runs")

    assert (rat.fled, table.combat["enemies"]) == (True, ["ogre"])
    with refused("enemy_out"):
        mira.attacks(rat, 2)
    with refused("gm_only"):
        table.does("end_fight", "ana")


@rule("C32")
def test_each_enemy_is_its_own_copy_and_any_sheet_can_become_one(table):
    mira, first = table.hero(), table.enemy("first", bestiary="Cutthroat")
    with refused("gm_only"):
        table.does("add_enemy", "ana", id="pet", bestiary="ogre")

    table.enemy("mira", bestiary="cutthroat", name="Mira", replace=True)
    first.gets("take_damage", amount=5)

    assert (mira.kind, mira.hp - first.hp, mira.specials[0]["name"]) == ("enemy", 5, "Hamstring")
