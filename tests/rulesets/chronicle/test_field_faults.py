"""Faults that other tabletop tools have had, as they would show in Chronicle."""

import pytest

from service.rules.testing import refused


def test_undo_does_not_work_backwards_across_a_bound(table):
    mira = table.hero(hp=3, luck=3)
    miss = mira.scores(0, stat="wits", accept=True)

    table.undo(mira.does("take_damage", amount=9))
    table.undo(miss)

    assert (mira.hp, mira.down, mira.luck) == (3, False, 3)


def test_a_scar_and_bond_luck_go_with_the_blow(table):
    mira, oren = table.hero(hp=3), table.hero("oren", bonds=[{"text": "My ward", "character": "mira"}])
    table.does("start_fight")
    blow = mira.gets("hit", damage=9)
    mira.defends(0)
    table.does("end_fight")
    mira.does("name_scar", text="A limp")
    mira.scores(2, stat="wits", traits=["A limp"])
    assert (len(mira.scars), oren.luck) == (1, 1)

    table.undo(blow)

    assert (mira.hp, mira.scars, oren.luck) == (3, [], 0)


def test_a_doubled_undo_takes_back_one_blow(table):
    mira = table.hero()
    mira.does("take_damage", amount=1)
    second = mira.does("take_damage", amount=2)
    table.undo(second)

    with refused("already_undone"):
        table.undo(second)
    assert mira.hp == 13


def test_a_change_to_the_rules_leaves_recorded_games_as_they_were(table, monkeypatch):
    mira = table.hero(upgrades=1)
    mira.defends(2, incoming=9)
    mira.does("spend_upgrade", stat="strength")
    before = [table.state(at=number) for number in range(1, table.head + 1)]

    monkeypatch.setattr("projections.chronicle.damage.BLOCKED_PER_SUCCESS", 1)
    monkeypatch.setattr("service.rules.chronicle.mechanics.harm.HP_PER_STRENGTH", 5)
    table.log.snapshots.clear()

    assert [table.state(at=number) for number in range(1, table.head + 1)] == before
    assert mira.defends(2, incoming=5).event("defended")["blocked"] == 2


def test_a_state_read_afresh_shows_an_open_defend(table):
    table.hero().gets("hit", damage=9)

    (prompt,) = table.state("ana", at=table.head)["prompts"]

    assert (prompt["kind"], [option["default"] for option in prompt["options"]]) == ("defend", [False] * 3)


def test_removing_the_hero_whose_turn_it_is_skips_nobody_and_repeats_nobody(table):
    mira, oren, pell, ogre = table.hero(), table.hero("oren"), table.hero("pell"), table.enemy()
    table.does("start_fight")
    mira.attacks(ogre, 2)
    oren.attacks(ogre, 1)

    oren.gets("remove_character")

    assert (table.combat["waiting"], table.state()["prompts"]) == (["pell"], [])
    with refused("turn_used"):
        mira.attacks(ogre, 2)
    assert pell.attacks(ogre, 2).outcome == "success"


def test_leaving_and_rejoining_a_fight_gives_no_second_turn(table):
    mira, ogre = table.hero(), table.enemy()
    table.does("start_fight")
    mira.attacks(ogre, 2)

    mira.gets("leave_fight")

    with refused("turn_used"):
        mira.attacks(ogre, 2)


@pytest.mark.parametrize(
    ("name", "asked"),
    [
        ("\u0160akal", "S\u030cakal"),
        ("\u0160akal", "\u0160AKAL"),
        ("Bob the Barbarian", " bob the barbarian "),
        ("O'Neil", "O\u2019Neil"),
    ],
)
def test_names_match_as_people_type_them(table, name, asked):
    hero = table.hero(name=name)

    table.does("take_damage", character=asked, amount=1)

    assert (hero.hp, hero.name) == (13, name)


def test_two_goblins_are_an_error_that_lists_both(table):
    mira = table.hero()
    for id_ in ("goblin-1", "goblin-2"):
        table.enemy(id_, name="Goblin")

    with refused("ambiguous_name") as refusal:
        mira.does("attack", enemy="Goblin")
    assert refusal.value.extra["matches"] == ["goblin-1", "goblin-2"]
