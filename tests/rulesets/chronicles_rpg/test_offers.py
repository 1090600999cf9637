"""A table can be run from the list of actions alone."""

from random import Random

import pytest

from service.rules.testing import OfflineGame, bot_game


def labels(table, by="ana", character=None):
    return [action["label"] for action in table.game.actions(by, character)]


def picks(table, label, by="ana"):
    (action,) = (one for one in table.game.actions(by) if one["label"] == label)
    return table.game.apply(action["command"], by)


@pytest.mark.parametrize("seed", [1, 2])
def test_members_who_pick_at_random_from_their_lists_finish_a_fight(version, seed):
    game, rng = OfflineGame("chronicles_rpg", seed=seed, rules_version=version), Random(seed)
    for owner in ("ana", "ben"):
        game.play("chronicles_rpg.create_character", owner, name=f"{owner}'s hero", awakened="Bold")
    game.play("chronicles_rpg.add_enemy", bestiary="footpad", count=2, squad="mob")
    game.play("chronicles_rpg.add_enemy", name="Hound", plot_dice=1, groups={"bite": {"name": "Bite", "dice": 2}})
    game.play("chronicles_rpg.start_fight")

    while game.table.combat:
        assert game.head < 600
        contested = len({sheet.is_pc for sheet in game.table.sheets.values() if not sheet.defeated}) == 2
        by = rng.choice(["gm", "ana", "ben"])
        listed = [one for one in game.actions(by) if not (contested and one["label"] == "End the fight")]
        assert len({one["label"] for one in listed if "prompt" not in one}) == sum(
            "prompt" not in one for one in listed
        )
        if listed:
            game.apply(rng.choice(listed)["command"], by)

    assert not contested


def test_a_hero_in_a_fight_has_each_enemy_each_weapon_their_abilities_and_the_end_of_their_turn(table):
    mira = table.pc(force=(4, 1))
    for item in ("blade", "bow", "lockpick"):
        mira.gets("give_item", item=item)
    mira.use_item(item="lockpick", wielded=False)
    mira.gets("spend_chapter", ability="in-one-breath", free=True)
    table.does("add_enemy", bestiary="ash-warden", count=6)
    table.does("start_fight")

    listed = labels(table)

    for enemy in ("Ash Warden", "Ash Warden 6"):
        for means in ("Blade", "Blade and Extraordinary dice", "Bow", "Bow's own dice", "Force", "Trajectory"):
            assert f"Attack {enemy} with {means}" in listed
    assert {"Use In One Breath (3 Spotlight)", "Wield Lockpick", "Ready a Parry", "End turn"} <= set(listed)
    assert len(listed) < 60
    picks(table, "Use In One Breath (3 Spotlight)")
    assert "Attack Ash Warden 2 with Blade (Quick)" in labels(table)
    assert "Use In One Breath (3 Spotlight)" not in labels(table)


def test_the_narrator_runs_the_enemies_and_the_rounds(table):
    table.pc(), table.pc("oren", "ben")
    picks(table, "Add Ash Warden", "gm")
    picks(table, "Start the fight", "gm")
    picks(table, "End turn")
    picks(table, "End turn", "ben")
    table.goons(1)

    assert {
        "Ash Warden: Attack Mira with Brand",
        "Ash Warden: Attack Oren with Brand",
        "Ash Warden: End turn",
        "Give Goon0 a turn in the fight",
        "End the round",
        "End the fight",
    } <= set(labels(table, "gm"))
    assert not [label for label in labels(table) if label.startswith("Attack")]


def test_between_fights_a_hero_rolls_grows_and_recovers(table):
    mira = table.pc(force=3)
    mira.gets("take_harm", group="force", accept=True)
    assert {"Roll Wit", "Buy a die of Wit (1 Chapter)", "Learn Keen Point (Daggers)"} <= set(labels(table))

    table.load(pool=[1, 1, 1])
    picks(table, "Start to recover from Body Harm")
    assert "Start to recover from Body Harm" not in labels(table)
    picks(table, "Give Mira 3 Minutes for recovery", "gm")
    assert mira.harm == {}


def test_a_called_roll_is_offered_by_its_prompt_alone(table):
    table.pc().gets("call_roll", talent="wit")
    assert [label for label in labels(table) if "Roll Wit" in label or label.startswith("Wit")] == ["Wit (1 die)"]


def test_long_names_and_namesakes_still_give_short_labels_that_differ(table):
    mira = table.pc()
    mira.gets("give_item", item={"name": "Sword " * 30, "weapon": "melee"})
    table.does("add_enemy", name="Horror " * 25, kind="goon", count=2)
    for id_ in ("one", "other"):
        table.does("add_enemy", id=id_, name="Twin", kind="goon")

    listed = labels(table) + labels(table, "gm")

    assert {"Attack Twin (one) with Force", "Twin (other): Attack Mira"} <= set(listed)
    assert len(set(listed)) == len(listed)
    assert max(map(len, listed)) <= 80


def test_no_two_options_of_a_prompt_share_a_label():
    game = bot_game("chronicles_rpg", 3, 200)
    prompts = [one for step in game.steps for one in game.projection.prompts(step.after, game.viewer("gm"))]
    assert prompts
    assert [one for one in prompts if len({option.label for option in one.options}) < len(one.options)] == []


def test_a_prompt_names_its_roll_and_what_each_option_changes(table):
    mira, ogre = table.pc(fates=[1, 6]), table.nc(dice=1)
    table.load(defence=[4])
    blow = mira.attacks(ogre, [3])

    prompt = table.prompt("react")

    assert prompt["text"] == f"Mira's attack on Ogre (act {blow.number}) is about to miss. Does Mira react?"
    assert [option["label"] for option in prompt["options"]] == [
        "Fate: make Ogre's 4 a 1, so the attack hits",
        "Fate: make your 3 a 6, so the attack hits",
        "Let it stand",
    ]
