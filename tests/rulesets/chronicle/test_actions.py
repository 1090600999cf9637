"""A member who knows no rules can play from the list of actions."""

from random import Random

import pytest

from service.rules.chronicle.bot.story import PARTY


def labels(table, by, character=None):
    return [action["label"] for action in table.actions(by, character)]


def take(table, by, label):
    (action,) = [action for action in table.actions(by) if action["label"] == label]
    return table.play(by=by, **action["command"])


@pytest.mark.parametrize("seed", range(2))
def test_a_driver_that_knows_no_rules_finishes_a_fight(either, seed):
    rng = Random(seed)
    for hero in PARTY:
        either.apply(hero, hero.owner)
    either.does("add_enemy", bestiary="cutthroat", count=2)
    take(either, "gm", "Start a fight")
    played = set()

    while combat := either.combat:
        sheets, member = either.state()["sheets"], rng.choice(["gm", "ana", "ben", "cai", "dee"])
        over = any(all(sheets[id_]["down"] for id_ in combat[side]) for side in ("heroes", "enemies"))
        listed = either.actions(member)
        assert len({action["label"] for action in listed}) == len(listed)
        # The enemies stay, so that it is the blows that finish it.
        barred = () if over else ("chronicle.end_fight", "chronicle.leave_fight")
        if allowed := [action for action in listed if action["command"]["type"] not in barred]:
            action = rng.choice(allowed)
            given = {action["input"]["field"]: "Some words"} if "input" in action else {}
            played.add(either.play(by=member, **action["command"] | given)["command"]["type"])
        assert either.head < 600

    assert {"chronicle.attack", "chronicle.defend", "chronicle.end_fight"} <= played


def test_a_hero_is_offered_every_weapon_spell_item_and_talent_at_every_target(table):
    talents = ["haymaker", "field_surgery", "dirty_trick", "not_today"]
    table.hero(items=["sling", "dagger", "potion", "rations"], talents=talents, school="the_tithe")
    table.hero("oren", hp=3)
    table.does("add_enemy", bestiary="cutthroat", count=2)
    table.does("start_fight")

    listed = labels(table, "ana")

    assert set(listed) >= {
        *(f"Attack Cutthroat{which} with {weapon}" for which in ("", " 2") for weapon in ("Sling", "Dagger")),
        "Attack Cutthroat 2 with Dagger, using Haymaker",
        "Cast Lash at Cutthroat 2",
        "Cast Transfusion on Oren, with HP from Mira",
        "Use Healing potion on Oren",
        "Use Field Surgery on Oren",
        "Use Dirty Trick on Cutthroat",
        "Equip Sling",
        "Move",
        "End the turn",
    }
    assert not {"Use Rations", "Use Healing potion", "Cast Hearthfall at Cutthroat"} & set(listed)

    take(table, "gm", "Let the enemies act now")
    take(table, "gm", "Cutthroat 2 uses Hamstring on Mira")
    assert {"Dodge (Agility)", "Endure (Will), using Not Today"} <= set(labels(table, "ana"))


def test_between_fights_a_hero_rolls_recovers_and_grows(table):
    table.hero(hp=3, upgrades=1)

    assert set(labels(table, "ana")) >= {"Roll Wits", "Rest for the night", "Spend an upgrade on Agility 3"}
    assert "Ask Mira to roll Wits" in labels(table, "gm", "mira")


def test_labels_are_short_and_tell_namesakes_apart(table):
    table.hero(items=[{"kind": "weapon", "name": "Very " * 30, "damage": 1}], talents=["haymaker"])
    for id_ in ("left", "right"):
        table.enemy(id_, name="Goblin " * 20)

    listed = labels(table, "ana")

    assert len(set(listed)) == len(listed)
    assert max(map(len, listed)) <= 80
    assert any("(right)" in label for label in listed)
