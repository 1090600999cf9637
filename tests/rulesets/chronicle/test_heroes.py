"""Making, importing, editing and growing a hero."""

import pytest

from service.rules.testing import refused
from tests.rulesets.chronicle.play import TRAITS
from tests.support.marks import rule


@rule("C14", "C18")
@pytest.mark.parametrize(
    ("best", "role", "hp"), [("wits", "wits", 12), ("strength", "wits", 16), ("strength", "strength", 18)]
)
def test_case_6_max_hp_follows_strength(table, best, role, hp):
    stats = {"strength": 0, "wits": 0, "agility": 1, "will": 1, "senses": 1, "presence": 0} | {best: 2}

    mira = table.created(stats=stats, role={"name": "Drifter", "stat": role})

    assert (mira.hp, mira.max_hp, mira.stats[role], mira.luck) == (hp, hp, stats[role] + 1, 0)


@rule("C14", "C15")
@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"stats": {"strength": 2, "agility": 2, "will": 1}}, "wrong_stats"),
        ({"traits": TRAITS[:2]}, "wrong_trait_count"),
        ({"traits": list("abcdefg")}, "wrong_trait_count"),
        ({"traits": ["Bold", "bold", "Tall"]}, "same_trait_twice"),
        ({"bonds": []}, "wrong_bond_count"),
        ({"role": "wizard"}, "unknown_name"),
        ({"role": {"name": "Cheat", "stat": "wits", "gear": {"plate": 1}}}, "gm_only"),
        ({"owner": "ben"}, "gm_only"),
    ],
)
def test_case_6_creation_keeps_to_the_book(table, changes, code):
    with refused(code):
        table.created(**changes)


@rule("C15", "C33")
def test_picks_grant_talents_gear_and_traits_beyond_the_six(table):
    mira = table.created(role="Warden", heritage="fellfolk", background="deserter", traits=list("abcdef"))

    assert (len(mira.traits), list(mira.talents)) == (8, ["hold_the_line", "haymaker", "thick_hide"])
    assert (mira.owner, mira.armour, mira.count("rations"), mira.items["longsword"]["equipped"]) == ("ana", 2, 2, True)


@rule("C15")
def test_players_reword_freely_but_numbers_are_the_gms(table):
    mira = table.created(role="warden")

    mira.does("reword", old="longsword", new="Grandmother")
    mira.does("edit_sheet", traits=["Bold", "Tall", "Loud"], goal="Get rich")

    assert (mira.items["longsword"]["item"]["name"], mira.traits[0], mira.goal["text"]) == (
        "Grandmother",
        "Bold",
        "Get rich",
    )
    for edit in ({"hp": 1}, {"adjust": {"luck": 1}}, {"traits": list("abcd")}, {"owner": "ben"}):
        with refused("gm_only", 403):
            mira.does("edit_sheet", **edit)


def test_an_id_is_used_once(table):
    table.enemy("mira")

    with refused("id_taken"):
        table.created()


def test_a_veteran_arrives_as_written(table):
    mira = table.hero(hp=5, max_hp=20, scars=["A limp"], goal_step=2, debts=[{"weight": 3}], talents=["rally"])
    assert (mira.hp, mira.max_hp, mira.scars[0]["text"], mira.prompts) == (5, 20, "A limp", [])

    mira.gets("reach_goal_step")

    assert (mira.upgrades, mira.debts) == (3, [4])


def test_the_gm_sets_or_adjusts_any_number_within_its_bounds(table):
    mira = table.hero()

    edit = mira.gets("edit_sheet", hp=9, adjust={"luck": 7, "standing": -5}, reason="Last week's notes")

    assert (mira.hp, mira.luck, mira.standing) == (9, 3, 0)
    assert edit["text"] == "Mira's sheet changes: HP 9, Luck 3 and Standing 0. Reason: Last week's notes."
    with refused("above_max_hp"):
        mira.gets("edit_sheet", hp=15)


def test_a_hero_handed_over_takes_their_prompts_along(table):
    mira = table.hero()
    mira.gets("hit", damage=4)

    mira.gets("edit_sheet", owner="ben")

    assert table.prompt("defend")["members"] == ["ben"]
    with refused("not_your_character"):
        mira.defends(1)


@rule("C18")
def test_an_item_lifts_only_the_maximum_and_losing_it_clamps_hp(table):
    mira = table.hero()
    mira.gets("give_item", item="amulet")
    assert (mira.hp, mira.max_hp) == (14, 16)
    mira.gets("heal", amount=9)

    mira.does("remove_item", item="Heartwood amulet")

    assert (mira.hp, mira.max_hp) == (14, 14)


@rule("C18", "C45", "C46")
def test_case_17_three_steps_earn_five_upgrades(table):
    mira, totals = table.hero(stats={"strength": 2}, hp=10), []
    for _ in range(3):
        mira.gets("reach_goal_step")
        totals.append(mira.upgrades)
    assert totals == [1, 2, 5]

    mira.does("spend_upgrade", stat="strength")
    assert (mira.hp, mira.max_hp) == (12, 18)
    mira.does("spend_upgrade", max_hp=True)
    assert (mira.hp, mira.max_hp, mira.upgrades) == (15, 21, 3)
    with refused("stat_at_limit"):
        mira.does("spend_upgrade", stat="strength")


@rule("C45")
def test_a_finished_goal_asks_for_another_and_an_abandoned_one_loses_its_steps(table):
    mira = table.hero(goal_step=2)
    mira.gets("reach_goal_step")
    with refused("no_goal"):
        mira.gets("reach_goal_step")
    table.play("answer", "ana", prompt=table.prompt("goal")["id"], option="write", input="Buy a ship")
    mira.gets("reach_goal_step")

    mira.does("set_goal", goal="Sell the ship")

    assert (mira.goal["text"], mira.goal_step, mira.upgrades) == ("Sell the ship", 0, 4)


@rule("C46")
def test_upgrades_buy_traits_and_talents_outside_fights(table):
    mira = table.hero(upgrades=3)
    with refused("gm_only"):
        mira.does("spend_upgrade", talent={"name": "Always wins", "dice": 5})
    with refused("invalid_field"):
        mira.does("spend_upgrade", trait="Bold", max_hp=True)
    mira.does("spend_upgrade", trait="Bold")
    mira.does("spend_upgrade", talent="Called Shot")
    assert (mira.traits[-1], list(mira.talents)) == ("Bold", ["called_shot"])

    table.does("start_fight")

    with refused("in_danger"):
        mira.does("spend_upgrade", max_hp=True)
    with refused("no_upgrades"):
        table.hero("oren").does("spend_upgrade", max_hp=True)


def test_content_can_be_replaced_mid_game_and_sheets_keep_their_copy(table):
    mira = table.created(role="warden")

    table.play("define_content", content={"items": {"mail": {"kind": "armour", "name": "Mail", "blocks": 1}}})

    assert (mira.armour, table.created("ben", id="oren", role="warden").armour) == (2, 1)
    with refused("invalid_field") as refusal:
        table.play("define_content", content={"items": {"mail": None}})
    assert "roles.warden" in refusal.value.detail
