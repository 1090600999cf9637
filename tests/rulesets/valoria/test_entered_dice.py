"""At a table with physical dice, both sides of an opposed roll can be entered."""

import pytest

from service.rules.testing import refused
from tests.rulesets.valoria.play import Table


@pytest.fixture
def mira(table):
    return table.character("mira", traditions=["clubs"], holding=["5C"], items=["sword"])


@pytest.fixture
def ogre(table):
    return table.foe("ogre", traditions=["clubs"], holding=["2C"])


@pytest.mark.parametrize(("defence", "wounds"), [([5, 5, 1], 0), ([5, 2, 1], 3)])
def test_a_defence_is_entered_with_its_attack(mira, ogre, defence, wounds):
    attack = mira.does("attack", by="gm", target=ogre, dice=[6, 6, 2], opposing_dice=defence)

    assert (attack.one("dice_entered")["faces"], ogre.wounds) == (defence, wounds)
    assert f"Ogre defends (Body 3, Reflexes 0): {' '.join(map(str, defence))}" in attack.text
    assert [draw["faces"] for draw in attack.draws] == [attack.command["dice"]]


def test_the_casters_dice_are_entered_with_a_counterspell(mira, ogre):
    mira.casts("5C", target=ogre)

    counter = ogre.does("counterspell", by="gm", card="2C", dice=[5, 2, 2], opposing_dice=[4, 4, 4])

    assert counter.one("spell_settled")["result"] == "countered"


def test_the_other_sides_dice_are_counted(mira, ogre):
    with refused("wrong_dice_count") as refusal:
        mira.does("attack", by="gm", target=ogre, opposing_dice=[1])

    assert (refusal.value.detail, refusal.value.extra) == (
        "Ogre rolls 3 dice, not 1.",
        {"needed": 3, "field": "opposing_dice"},
    )


def test_a_wrong_count_of_the_commands_own_dice_names_that_field(mira, ogre):
    with refused("wrong_dice_count") as refusal:
        mira.does("attack", by="gm", target=ogre, dice=[1], opposing_dice=[1, 1, 1])

    assert refusal.value.extra == {"needed": 3, "field": "dice"}


@pytest.mark.parametrize("owner", [None, "ben"])
def test_a_player_cannot_enter_the_dice_of_someone_elses_character(table, mira, owner):
    other = table.character("oren", owner=owner, traditions=["clubs"], holding=["2C"])
    with refused("not_your_character"):
        mira.does("attack", by="ana", target=other, opposing_dice=[1, 1, 1])

    other.casts("2C", target=mira)
    with refused("not_your_character"):
        mira.does("counterspell", by="ana", card="5C", opposing_dice=[1, 1, 1])


def test_a_player_enters_both_sides_for_two_characters_of_their_own(table, mira):
    attack = mira.does("attack", by="ana", target=table.character("twin"), opposing_dice=[1, 2, 3])

    assert attack.one("dice_entered")["faces"] == [1, 2, 3]


def test_a_game_that_rolls_on_the_server_takes_none():
    table = Table(entered_dice=False)

    with refused("entered_dice_off"):
        table.character("mira").does("attack", by="gm", target=table.foe("ogre"), opposing_dice=[1, 1, 1])


@pytest.mark.parametrize("body", [2, 5])
def test_the_faces_stay_when_a_ruling_changes_the_pool(table, mira, ogre, body):
    edit = ogre.does("edit_sheet", attributes={"body": 3})
    attack = mira.does("attack", by="gm", target=ogre, dice=[6, 6, 2], opposing_dice=[5, 2, 1])

    table.amend(edit, attributes={"body": body})

    faces = table.corrected(attack).one("dice_entered")["faces"]
    assert (len(faces), faces[:3]) == (body, [5, 2, 1][:body])


def test_an_amendment_that_leaves_out_the_other_sides_dice_keeps_them(table, mira, ogre):
    attack = mira.does("attack", by="gm", target=ogre, dice=[6, 6, 2], opposing_dice=[5, 5, 5])

    table.amend(attack, opposing_dice=None)

    assert table.corrected(attack).one("dice_entered")["faces"] == [5, 5, 5]
