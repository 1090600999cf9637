"""A game's settings change its dice, its Luck and its new heroes."""

import pytest

from service.rules.testing import refused
from tests.rulesets.chronicle.play import STATS, Table
from tests.support.marks import rule


def change(table, **settings):
    return table.play("change_settings", settings=settings)


@rule("C5")
@pytest.mark.parametrize("success_on", range(2, 7))
def test_dice_odds_and_lines_follow_the_lowest_face_that_succeeds(success_on):
    mira = Table(settings={"success_on": success_on}).hero()
    fails = (success_on - 1) / 6

    assert mira.previews(stat="wits")["odds"]["miss"] == pytest.approx(fails**3)
    assert mira.previews("defend", stat="will", incoming=2)["odds"]["hurt"] == pytest.approx(fails**4)

    roll = mira.rolls("wits", [success_on, success_on - 1, 6])
    assert roll.outcome == "success"
    assert [die.get("success", False) for die in roll["lines"][0]["dice"]] == [True, False, True]


@pytest.mark.parametrize(("visibility", "settling"), [("public", "chronicle.accept_roll"), ("blind", "reveal")])
def test_a_roll_keeps_the_value_that_it_fell_under(table, visibility, settling):
    roll = table.hero(luck=1).rolls("wits", [4, 4, 1], visibility=visibility)
    change(table, success_on=4)

    settled = table.play(settling, **{"act" if settling == "reveal" else "roll": roll.number})

    assert "is a Miss" in settled["text"]


@rule("C9")
def test_luck_stops_at_the_games_limit_and_lowering_it_trims_heroes():
    table = Table(settings={"max_luck": 5})
    mira, oren = table.hero(luck=4), table.hero("oren", luck=1)
    for _ in range(2):
        mira.gets("award_luck", cause="goal")
    assert mira.luck == 5

    lowered = change(table, max_luck=2)
    assert (mira.luck, oren.luck) == (2, 1)
    with refused("invalid_field"):
        mira.gets("edit_sheet", luck=3)
    with refused("invalid_field"):
        table.hero("pell", luck=3)

    table.undo(lowered)
    assert mira.luck == 5


def test_a_ruling_that_lowers_the_limit_holds_later_luck_to_it(table):
    raised = change(table, max_luck=9)
    mira, oren = table.hero(luck=8), table.hero("oren")
    oren.gets("edit_sheet", luck=9)

    table.undo(raised)

    assert (mira.luck, oren.luck) == (3, 3)


@rule("C14", "C18")
def test_only_new_heroes_get_the_games_luck_hp_and_stats(table):
    mira = table.created()
    change(table, base_hp=20, starting_luck=5, stat_array=[0, 0, 1, 1, 3, 3])

    with refused("wrong_stats"):
        table.created("ben", id="oren")
    oren = table.created("ben", id="oren", stats=STATS | {"agility": 3, "senses": 3})
    assert (oren.hp, oren.luck, oren.stats["senses"]) == (22, 3, 3)

    change(table, base_hp=1)
    for hero in (mira, oren):
        hero.gets("give_item", item="amulet")
    assert (mira.max_hp, mira.luck, oren.max_hp) == (16, 0, 24)


@pytest.mark.parametrize(
    "settings",
    [
        {"success_on": 1},
        {"success_on": 7},
        {"max_luck": 11},
        {"base_hp": 0},
        {"stat_array": [1]},
        {"stat_array": [4] * 6},
    ],
)
def test_a_setting_out_of_range_is_refused(table, settings):
    with refused("invalid_field"):
        change(table, **settings)


@rule("C28")
@pytest.mark.parametrize(
    ("options", "incoming", "luck"),
    [({}, 3, 1), ({}, 0, 0), ({"trust_players": False}, 3, 0), ({"damage_floor": "zero"}, 2, 0)],
)
def test_a_blow_that_a_player_enters_gives_luck_only_if_it_hurts_and_players_are_trusted(
    either, options, incoming, luck
):
    change(either, defend_miss_luck=True, **options)
    mira = either.hero(armour=2)

    mira.defends(0, incoming=incoming)
    earned = luck if either.table.rules_version == 2 else 1
    assert mira.luck == earned

    mira.gets("hit", damage=incoming)
    mira.defends(0, accept=True)
    assert mira.luck == earned + 1
