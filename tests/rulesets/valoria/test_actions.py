"""A member who knows no rules can play from the list of actions."""

from random import Random

import pytest

from tests.rulesets.valoria.play import Table
from tests.support.marks import rule


def labels(table, by, character=None):
    return [action["label"] for action in table.actions(by, character)]


def ambush(table, count=2, **sheet):
    mira = table.character("mira", traditions=["clubs", "hearts"], **sheet)
    oren = table.character("oren", owner="ben", wounds=1)
    table.does("add_enemy", id="g", bestiary="goblin", count=count)
    table.does("start_fight")
    table.does("edit_fight", initiative={"mira": 99})
    table.does("end_round")
    return mira, oren


@pytest.mark.parametrize("seed", range(3))
def test_random_picks_from_the_lists_finish_a_fight(seed, version):
    table, rng = Table(seed, rules_version=version, suit_combos=True, discard_search=True), Random(seed)
    table.character("mira", traditions=["clubs", "hearts"], items=["sword", "healing_potion"], magic=2, melee=2)
    table.character("oren", owner="ben", items=["greataxe", "bow", "wand_of_fire_darts", "rope"], melee=2)
    table.does("start_day")
    table.does("add_enemy", bestiary="goblin", count=2)
    table.does("add_enemy", bestiary="hedge_witch")
    table.apply(next(one["command"] for one in table.actions() if one["label"] == "Start a fight"))

    while table.table.combat:
        assert table.head < 1500
        sides = {sheet.side for sheet in table.table.sheets.values() if sheet.able}
        listed = [(by, one) for by in ("gm", "ana", "ben") for one in table.actions(by)]
        by, action = rng.choice([pair for pair in listed if (pair[1]["label"] == "End the fight") == (len(sides) < 2)])
        table.apply(action["command"], by)


@rule("V8", "V9", "V12", "V23")
def test_a_turn_lists_each_weapon_spell_and_item_at_each_sensible_target(table):
    ambush(table, holding=["5C", "7H"], items=["dagger", "sword", "healing_potion", "healing_potion", "rope", "plate"])

    assert sorted(labels(table, "ana")) == sorted(
        [
            *(
                f"Attack {goblin} {how}"
                for goblin in ("Goblin", "Goblin 2")
                for how in ("with Sword", "with Dagger", "unarmed")
            ),
            *("Cast Fire Dart on Goblin", "Cast Fire Dart on Goblin 2", "Cast Fire Dart on Goblin defensively"),
            *("Lay Fire Dart on a weapon", "Cast Lesser Healing on Oren", "Cast Lesser Healing on Oren defensively"),
            *("Use Healing potion on Oren", "Use Rope", "Assist Oren", "Move up to 5 spaces"),
            *("Defend: +1 die against attacks", "End turn"),
        ]
    )
    assert labels(table, "ben") == []
    assert labels(table, "gm") == ["End Mira's turn", "End the round", "End the fight"]


@rule("V33")
def test_once_the_action_is_used_a_spell_is_offered_as_a_quick_cast(table):
    mira, _ = ambush(table, count=1, holding=["5C"])
    mira.does("defend")

    assert labels(table, "ana") == ["End turn", "Quick Cast Fire Dart on Goblin", "Move up to 5 spaces"]


@rule("V25", "V27", "V28")
def test_jokers_runs_and_searches_are_listed():
    table = Table(suit_combos=True, discard_search=True)
    mira, _ = ambush(table, count=1, holding=["Joker", "4C", "5C", "5H"])
    mira.does("move_card", by="gm", card="AC", to="discards")

    commands = [action["command"] for action in table.actions("ana")]

    assert len({one["spell"].rpartition("_")[2] for one in commands if one.get("card") == "red_joker"}) == 4
    assert [one["combo"] for one in commands if one.get("combo")] == [["5_of_clubs"]]
    assert [one["fetch"] for one in commands if "fetch" in one] == ["ace_of_clubs"]


def test_outside_a_fight_a_hero_rolls_and_bargains_and_the_gm_starts_things(table):
    table.character("mira", lore=1, items=["healing_potion"])
    table.does("start_negotiation", name="The toll")

    assert labels(table, "ana") == [
        *(f'{approach} in "The toll"' for approach in ("Charm", "Intimidate", "Reason")),
        *("Roll Body", "Roll Body + Lore", "Roll Mind", "Roll Mind + Lore"),
    ]
    adding = [f"Add {one.name}" for one in table.table.content.bestiary.values()]
    assert labels(table, "gm") == ["Start a new day", 'Drop the negotiation "The toll"', *adding]


def test_whoever_plays_several_is_told_who_acts(table):
    table.character("mira")
    for _ in range(3):
        table.apply(next(one["command"] for one in table.actions() if one["label"] == "Add Goblin"))
        table.does("call_roll", character=list(table.table.sheets)[-1], attribute="mind")

    listed = labels(table, "gm")

    assert len(set(listed)) == len(listed)
    assert {f"{name}: Attack Mira with Dagger" for name in ("Goblin", "Goblin 2", "Goblin 3")} <= set(listed)
    assert "Roll Body" in labels(table, "ana")
    table.character("oren", owner="ana")
    assert {"Mira: Roll Body", "Oren: Roll Body"} <= set(labels(table, "ana"))


def test_a_caster_facing_six_has_a_short_list_of_distinct_labels(table):
    ambush(table, count=6, holding=["Joker", "2C", "5C", "9C", "KC"], items=["sword", "bow", "wand_of_fire_darts"])
    table.does("edit_sheet", character="g-1", name="Goblin 2")
    table.does("edit_sheet", character="g-3", name="Snag " * 40)

    listed = labels(table, "ana")

    assert len(set(listed)) == len(listed) <= 100
    assert max(map(len, listed)) == 80


@rule("V32")
def test_a_counterspell_prompt_says_what_is_at_stake(table):
    mira = table.character("mira", traditions=["clubs"], holding=["2C"])
    table.foe("witch", traditions=["clubs"], holding=["5C"]).does("cast", card="5C", target=mira, dice=[5, 2, 2])

    (prompt,) = table.prompts("counterspell", "ana")

    assert prompt["text"] == "Witch casts Fire Dart (Clubs) on Mira. It deals 2 Wounds. Does Mira counter it?"
    assert [option["label"] for option in prompt["options"]] == [
        "Give up the 2 of Clubs to try to counter Fire Dart",
        "Let Fire Dart go by",
    ]
    assert table.actions("ben", "mira") == []


@pytest.mark.parametrize(
    ("dice", "armour", "wounds", "told"),
    [
        ([5, 2, 2], 0, 2, "2 Wounds"),
        ([5, 5, 1], 0, 3, "3 Wounds"),
        ([5, 2, 2], 1, 1, "1 Wound after armour"),
        ([5, 5, 1], 3, 1, "1 Wound after armour"),
    ],
)
def test_a_counterspell_prompt_foretells_the_wounds_that_are_dealt(dice, armour, wounds, told):
    table = Table(content={"items": {"coat": {"kind": "armour", "name": "Coat", "rating": armour or 1}}})
    mira = table.character("mira", traditions=["clubs"], items=["coat"] if armour else [])
    table.foe("witch", traditions=["clubs"], holding=["5C"]).does("cast", card="5C", target=mira, dice=dice)

    (prompt,) = table.prompts("counterspell", "ana")
    mira.does("pass_counter")

    assert (f"It deals {told}." in prompt["text"], mira.wounds) == (True, wounds)
