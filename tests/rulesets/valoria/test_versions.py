"""What version 2 of the rules does otherwise. Calls have a file of their own."""

from contextlib import nullcontext

import pytest

from service.rules.testing import refused
from tests.rulesets.valoria.play import FAIL, Act, Table


@pytest.fixture
def table(version):
    return Table(rules_version=version)


def test_a_party_member_may_counter(table, version):
    mira, ogre = table.character("mira", traditions=["clubs"], holding=["5C"]), table.foe("ogre")
    oren = table.character("oren", owner="ben", traditions=["clubs"], holding=["2C"])
    mira.casts("5C", [5, 2, 2], target=ogre)

    with refused("no_window") if version == 1 else nullcontext():
        oren.counters("2C", [6, 6, 6], against=[2])

    assert ogre.wounds == {1: 2, 2: 0}[version]


@pytest.mark.parametrize("visibility", ["private", "blind"])
@pytest.mark.parametrize("by", ["ana", "gm"])
def test_a_player_cannot_shed_a_hex_by_revealing_a_secret_roll(table, version, visibility, by):
    mira = table.character("mira")
    table.foe("witch", traditions=["spades"], holding=["5S"]).casts("5S", target=mira)

    table.play("reveal", act=mira.rolls(visibility=visibility, by=by).number)

    assert len(mira.effects) == ((version, by) == (2, "ana"))


@pytest.mark.parametrize(
    ("item", "target"),
    [
        ("healing_potion", "mira"),
        ("scroll_of_lesser_healing", "mira"),
        ("wand_of_fire_darts", "fallen"),
        ("sword", None),
    ],
)
def test_an_item_that_would_do_nothing_is_refused_before_it_is_spent(table, version, item, target):
    mira, _ = table.character("mira", items=[item]), table.foe("fallen", wounds=6)
    table.fight(mira)
    before = mira.items

    with refused("no_effect") if version == 2 else nullcontext():
        mira.does("use_item", item=item, target=target)

    assert (mira.items == before and not table.combat["turn"]["action_used"]) == (version == 2)


def test_any_item_can_be_used_for_an_effect_of_the_story(table):
    mira = table.character("mira", items=["healing_potion"])

    mira.does("use_item", item="healing_potion", effect="waters the dying oak")

    assert mira.items == {}


@pytest.mark.parametrize(
    ("entry", "field", "value"),
    [
        ({"attributes": {"Body": 4}}, "attributes", {"body": 4, "mind": 1}),
        ({"attributes": {"body": 4, "mind": 2, "Luck": 3}}, "attributes", {"body": 4, "mind": 2, "luck": 3}),
        ({"skills": {"Melee": 1, "melee": 2}}, "skills", {"melee": 2}),
        ({"traditions": ["clubs", "clubs"]}, "traditions", ["clubs"]),
        ({"items": ["Moss"]}, "items", None),
        ({"items": [{"kind": "weapon", "name": "Glare", "damage": 1, "attribute": "Spite"}]}, "items", None),
    ],
)
def test_a_bestiary_entry_that_is_accepted_can_be_used(table, version, entry, field, value):
    table.play(
        "define_content",
        content={"bestiary": {"golem": {"name": "Golem", "attributes": {"body": 4, "mind": 1}} | entry}},
    )
    table.character("mira")

    if version == 1:
        with refused():
            table.does("add_enemy", id="golem", bestiary="golem")
        return
    table.does("add_enemy", id="golem", bestiary="golem")

    found = table.state()["sheets"]["golem"][field]
    assert found == value if value else len(found) == 1
    assert table.does("attack", character="golem", target="mira").all("attacked")


def wild_magic(table):
    acts = map(Act, table.acts(history="corrected"))
    return [(surge["character"], surge["face"]) for act in acts for surge in act.all("wild_magic_rolled")]


def test_the_wild_magic_die_falls_with_its_joker(table, version):
    mira, witch = (
        table.character("mira", traditions=["clubs"], holding=["Joker"]),
        table.foe("witch", traditions=["clubs"]),
    )

    acts = [mira.casts("Joker", spell="2C", target=witch), witch.does("pass_counter")]

    drew = [any(draw["label"] == f"wild_magic.{acts[0].number}.mira" for draw in act.draws) for act in acts]
    assert drew == [version == 2, version == 1]


@pytest.mark.parametrize("seed", range(4))
def test_wild_magic_stays_whichever_act_settles_the_spell(seed):
    table = Table(seed)
    mira = table.character("mira", traditions=["clubs"], holding=["Joker"])
    witch, imp = table.foe("witch", traditions=["clubs"], holding=["Joker"]), table.foe("imp", traditions=["clubs"])
    cast, counter = mira.casts("Joker", spell="2C", target=witch), witch.counters("Joker", FAIL, against=[2, 2, 2])
    imp.does("pass_counter")
    played = wild_magic(table)

    table.amend(counter, dice=[6, 6, 6])
    assert (len(played), wild_magic(table)) == (2, played)
    table.amend(cast, dice=[2, 2, 2])
    assert wild_magic(table) == played[:1]


def test_a_spell_that_waits_through_an_upgrade_still_brings_its_wild_magic():
    table = Table(rules_version=1)
    mira, witch = (
        table.character("mira", traditions=["clubs"], holding=["Joker"]),
        table.foe("witch", traditions=["clubs"], holding=["Joker"]),
    )
    mira.casts("Joker", spell="2C", target=witch)
    table.play("upgrade_rules")

    witch.counters("Joker", FAIL)

    assert [character for character, _ in wild_magic(table)] == ["mira", "witch"]


def test_one_who_is_felled_by_a_jokers_spell_that_they_let_go_by_does_nothing(table, version):
    mira = table.character("mira", traditions=["clubs"], holding=["Joker"])
    witch = table.foe("witch", body=1, traditions=["clubs"])
    mira.casts("Joker", spell="AC", target=witch, wild=4)

    with refused("incapacitated") if version == 2 else nullcontext():
        witch.does("attack", target=mira)

    assert table.acts()[-1]["command"]["type"] == {1: "valoria.attack", 2: "valoria.cast"}[version]
