"""At a table with physical dice, the Narrator enters an NC's defence with the Action that it meets."""

import pytest

from service.rules.testing import refused


@pytest.mark.parametrize(("defence", "outcome"), [([5, 4], "failure"), ([2, 1], "success")])
def test_a_defence_is_entered_with_its_attack(either, defence, outcome):
    mira, ogre = either.pc(force=2), either.nc()

    attack = mira.attacks(ogre, [4, 4], by="gm", defence="hide", opposing_dice=defence)

    assert (attack.event("dice_entered")["faces"], attack.outcome) == (defence, outcome)
    assert f"Ogre rolls Hide: {defence[0]} {defence[1]}." in attack.text


def test_an_opposed_roll_takes_them_for_its_one_nc(table):
    mira, oren, ogre = table.pc(), table.pc("oren", "ben"), table.nc()
    against = [{"character": one.id} for one in (oren, ogre)]

    roll = mira.rolls("force", [4], by="gm", against=against, opposing_dice=[3, 2])

    assert [side["faces"] for side in table.state["actions"][str(roll.number)]["sides"]] == [[4], None, [3, 2]]


def test_they_are_counted_and_are_not_a_players_to_enter(table):
    mira, ogre = table.pc(), table.nc()
    with refused("not_your_character"):
        mira.attacks(ogre, opposing_dice=[1, 1])
    with refused("wrong_dice_count") as refusal:
        mira.attacks(ogre, by="gm", opposing_dice=[1])

    assert refusal.value.extra == {"needed": 2, "field": "opposing_dice"}


def test_they_are_refused_unless_one_opponent_rolls_in_the_act(table):
    mira, ogre, troll, (goon,) = table.pc(), table.nc(), table.nc("troll"), table.goons(1)
    for attacker, target in ((mira, goon), (ogre, mira), (goon, mira)):
        with refused("invalid_field"):
            attacker.attacks(target, by="gm", opposing_dice=[1])
    with refused("invalid_field"):
        mira.rolls("force", by="gm", against=[{"character": one.id} for one in (ogre, troll)], opposing_dice=[1, 1])


def test_a_game_that_rolls_on_the_server_takes_none(table_with):
    table = table_with(entered_dice=False)
    with refused("entered_dice_off"):
        table.pc().attacks(table.nc(), by="gm", opposing_dice=[1, 1])


@pytest.mark.parametrize("dice", [1, 4])
def test_the_faces_stay_when_a_ruling_changes_the_pool(table, dice):
    mira, ogre = table.pc(), table.nc()
    edit = ogre.edit_sheet(groups={"hide": {"dice": 2}})
    mira.attacks(ogre, [4], by="gm", defence="hide", opposing_dice=[3, 2])

    table.amends(edit, groups={"hide": {"dice": dice}})

    events = [event for act in table.game.acts(history="corrected") for event in act["events"]]
    (faces,) = [event["faces"] for event in events if event["type"].endswith(".dice_entered")]
    assert (len(faces), faces[:2]) == (dice, [3, 2][:dice])
