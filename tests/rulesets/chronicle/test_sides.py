"""Heroes can turn on each other, friends fight beside them, and anyone can be healed."""

import pytest

from service.rules.testing import refused
from tests.rulesets.chronicle.play import Table
from tests.support.marks import rule


@rule("C25", "C28")
def test_a_hero_who_is_attacked_defends_and_a_partial_has_a_cost(table):
    mira, oren = table.hero(weapon=5), table.hero("oren", armour=1)

    attack = mira.attacks(oren, 1)
    assert (mira.prompts, table.prompt("defend")["text"]) == ([], "How does Oren Defend against 5 damage from Mira?")
    oren.defends(1)
    table.does("offer_costs", roll=attack.number, costs=[{"hp": 1}])
    assert (oren.hp, mira.prompts) == (12, ["cost"])

    table.amend(attack, dice=[6, 6, 1, 1, 1])
    assert (oren.hp, mira.prompts) == (7, [])


def test_a_spell_at_a_hero_is_defended_and_a_miss_does_nothing(table):
    mira, oren = table.hero(school="the_tithe"), table.hero("oren")

    mira.casts(0, spell="lash", target="Oren")
    assert oren.prompts == []
    mira.casts(2, spell="lash", target="Oren", accept=True)
    oren.defends(1)

    assert (oren.hp, mira.prompts) == (10, ["price"])


def test_a_hero_aims_at_someone_else_and_a_shared_name_means_the_enemy(table):
    mira, _ = table.hero(), table.hero("oren", name="Ogre")
    table.enemy("big", name="Ogre")

    with refused("own_target"):
        mira.does("attack", enemy="mira")
    with refused("no_weakness"):
        mira.does("attack", enemy="oren", weakness=True)
    assert mira.does("attack", enemy="Ogre")["command"]["enemy"] == "big"


def test_in_version_1_heroes_attack_only_enemies_and_heal_only_heroes():
    table = Table(rules_version=1)
    mira, _, ogre = table.hero(), table.hero("oren"), table.enemy()

    with refused("not_an_enemy"):
        mira.does("attack", enemy="oren")
    with refused("not_a_hero"):
        ogre.gets("heal", amount=1)


@rule("C29")
def test_a_friend_fights_on_the_heroes_side_from_the_list_of_actions(either):
    def listed(by, kind):
        return {one["label"]: one["command"] for one in either.actions(by) if one["command"]["type"] == kind}

    either.hero(weapon=3)
    ogre, dog = either.enemy(), either.enemy("dog", hp=12, damage=4, move="Bite", friendly=True)
    assert "Mira and Dog against Ogre" in either.does("start_fight")["text"]
    assert (either.combat["enemies"], either.combat["friends"]) == (["ogre"], ["dog"])
    assert list(listed("ana", "chronicle.attack")) == ["Attack Ogre with Blade"]

    moves = listed("gm", "chronicle.enemy_move")
    assert list(moves) == ["Dog uses Bite on Ogre"]
    either.play(**moves["Dog uses Bite on Ogre"])
    assert (ogre.hp, either.combat["phase"]) == (21, "heroes")

    either.does("start_enemy_phase")
    either.play(**listed("gm", "chronicle.enemy_move")["Ogre uses Attack on Dog"])
    assert (dog.hp, either.state()["prompts"]) == (4, [])

    dog.gets("edit_sheet", friendly=False)
    assert either.state("ana")["combat"]["enemies"] == ["ogre", "dog"]


def test_a_friend_cannot_fell_an_enemy_before_it_answers_a_pending_attack(table):
    mira, ogre = table.hero(luck=1), table.enemy(hp=5)
    table.enemy("dog", friendly=True)
    table.does("start_fight")
    mira.attacks(ogre, 0)

    table.does("enemy_move", enemy="dog", targets=["ogre"])

    assert (ogre.down, mira.prompts) == (True, ["defend"])


def heal_in_every_way(hurt, **profile):
    table = Table()
    mira = table.hero(items=["bandages"], talents=["field_surgery"], school="the_tithe")
    oren, ogre = table.hero("oren"), table.enemy(**profile)
    ogre.gets("take_damage", amount=1)
    ogre.gets("edit_sheet", adjust={"hp": 1 - hurt})
    ogre.gets("add_condition", condition="bleeding")
    ogre.gets("heal", amount=1)
    mira.does("use_item", item="bandages", target="ogre")
    mira.does("use_talent", talent="field_surgery", target="ogre")
    oren.answers("donate", mira.casts(2, spell="mend", target="ogre", donor="oren"))
    return table, ogre, oren


@rule("C35", "C44")
@pytest.mark.parametrize("friendly", [False, True])
def test_enemies_and_friends_are_healed_like_anyone(friendly):
    _, ogre, oren = heal_in_every_way(10, friendly=friendly, revealed=True)

    assert (ogre.hp, ogre.conditions, oren.hp) == (24, {}, 12)


def test_healing_does_not_tell_how_hurt_a_hidden_enemy_is():
    one, other = (heal_in_every_way(hurt)[0] for hurt in (2, 20))

    assert one.everything_seen("ana") == other.everything_seen("ana")


@rule("C35")
@pytest.mark.parametrize(
    ("command", "fields"),
    [("use_item", {"item": "rations"}), ("use_item", {"item": "potion"}), ("use_talent", {"talent": "rally"})],
)
def test_from_version_2_what_would_do_nothing_is_refused_before_it_is_spent(command, fields):
    old, new = (Table(rules_version=version) for version in (1, 2))
    for table in (old, new):
        table.hero(items=["rations", "potion"], talents=["rally"])
        table.does("start_fight")

    assert old.does(command, "ana", character="mira", **fields)["command"]["useful"] is False
    with refused("no_change"):
        new.does(command, "ana", character="mira", **fields)


def test_a_consumable_with_no_numbers_does_what_the_table_says(table):
    mira = table.hero(items=[{"kind": "consumable", "name": "Smoke bomb"}])

    mira.does("use_item", item="Smoke bomb")

    assert mira.items == {}
