"""A GM's call binds whatever command makes that roll."""

import pytest

from service.rules.testing import refused
from tests.rulesets.valoria.play import Table

TWO = [5, 5, 2, 2, 2]
DEEDS = {
    "cast": ("Magic", {"card": "5C", "target": "ogre"}),
    "use_item": ("Magic", {"item": "wand_of_fire_darts", "target": "ogre"}),
    "persuade": ("Charm", {"approach": "Charm", "difficulty": 1}),
}


def seat(table):
    table.foe("ogre")
    return table.character(
        "mira", magic=2, charm=2, traditions=["clubs"], holding=["5C", "AC"], items=["wand_of_fire_darts"]
    )


@pytest.fixture
def mira(table):
    return seat(table)


def call(mira, skill, **terms):
    return mira.does("call_roll", by="gm", attribute="mind", skill=skill, **{"difficulty": 4} | terms)


@pytest.mark.parametrize("command", DEEDS)
@pytest.mark.parametrize("names_skill", [True, False])
def test_a_call_sets_the_difficulty_from_version_2(version, command, names_skill):
    mira, (skill, fields) = seat(Table(rules_version=version)), DEEDS[command]
    call(mira, skill if names_skill else None)

    act = mira.does(command, dice=TWO, **fields)

    assert (act.outcome, len(mira.table.prompts("roll"))) == {1: ("success", 1), 2: ("failure", 0)}[version]


def test_adding_a_skill_does_not_slip_past_a_call_from_version_2(version):
    mira = seat(Table(rules_version=version))
    call(mira, None)

    assert mira.rolls("mind", skill="Charm").one("roll_settled")["difficulty"] == {1: 2, 2: 4}[version]


@pytest.mark.parametrize("command", DEEDS)
def test_a_calls_dice_are_in_the_pool(mira, command):
    skill, fields = DEEDS[command]
    call(mira, skill, modifier={"dice": -2, "reason": "Smoke"})

    assert (mira.pool(command, **fields), mira.does(command, **fields).pools) == (3, [3])


@pytest.mark.parametrize(("skill", "difficulty"), [("Magic", 1), (None, 3)])
def test_only_a_call_for_magic_makes_a_spell_easier(mira, skill, difficulty):
    call(mira, skill, difficulty=1)

    assert mira.casts("AC", target="ogre").one("roll_settled")["difficulty"] == difficulty


def test_a_call_for_another_roll_stays_open_and_cannot_be_named(table, mira):
    prompt = call(mira, "Lore").one("roll_called")["prompt"]

    with refused("called_otherwise"):
        mira.does("cast", card="5C", target="ogre", prompt=prompt)
    assert (mira.casts("5C", TWO, target="ogre").outcome, len(table.prompts("roll"))) == ("success", 1)


@pytest.mark.parametrize("command", DEEDS)
def test_an_amended_call_changes_the_roll(table, mira, command):
    skill, fields = DEEDS[command]
    called, act = call(mira, skill), mira.does(command, dice=TWO, **fields)

    table.amend(called, difficulty=2)

    assert table.corrected(act).outcome == "success"


def test_an_amended_social_roll_overrules_its_call(table, mira):
    call(mira, "Charm")
    act = mira.does("persuade", approach="Charm", dice=TWO)

    table.amend(act, difficulty=2)

    assert (table.corrected(act).outcome, table.prompts("roll")) == ("success", [])


def test_a_cast_stands_on_its_own_terms_when_its_call_is_undone(table, mira):
    called, cast = call(mira, "Magic"), mira.casts("5C", TWO, target="ogre")

    assert table.preview("undo", acts=[called.number])["waived"] == []
    table.undo(called)

    assert table.corrected(cast).outcome == "success"


def test_a_cast_that_is_amended_without_its_prompt_is_still_bound(table, mira):
    call(mira, "Magic")
    cast = mira.casts("5C", TWO, target="ogre")

    table.amend(cast, prompt=None, target="mira")

    assert (table.corrected(cast).outcome, table.prompts("roll")) == ("failure", [])
