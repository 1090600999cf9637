"""A track follows the roll that it was adjusted by."""

import pytest

from service.rules.testing import refused


def test_a_roll_uses_the_characters_values_and_is_drawn_from_its_line(table):
    act = table.does("roll", "ana", character="Mira", expression="2D20kh + @DEX to hit", dice=[4, 11])

    ((event,), (line,)) = act["events"], act["lines"]
    assert (event["type"], event["total"], event["label"]) == ("dice_rolled", 14, "to hit")
    assert line["dice"] == [{"face": 4, "sides": 20, "dropped": True}, {"face": 11, "sides": 20}]
    assert table.preview("freeform.roll", "ana", character="mira", expression="d4+@dex")["greatest"] == 7


@pytest.mark.parametrize("dice", [None, [3]])
def test_a_roll_needs_an_expression(table, dice):
    with refused("invalid_field", 422):
        table.rolls(None, dice=dice)
    roll = table.rolls("d6", dice=dice)
    with refused("invalid_field", 422):
        table.amend(roll, expression=None)


def test_a_track_stops_at_its_bounds_and_an_undo_does_not_do_sums(table):
    table.adjusts("mira", amount=5)
    assert table.hp("mira") == 20
    table.adjusts("mira", to=3)
    blow = table.adjusts("mira", amount=-9)
    assert table.hp("mira") == 0

    table.play("undo", acts=[blow])

    assert table.hp("mira") == 3


def test_hp_follows_an_amended_roll_and_an_amended_value(table):
    raised = table.does("edit_character", character="mira", values={"dex": 1})["number"]
    roll = table.rolls("2d6+@dex", dice=[3, 5])
    table.adjusts("ogre", lose=roll)
    table.adjusts("oren", "ben", lose=roll, half=True)
    assert (table.hp("ogre"), table.hp("oren")) == (41, 16)

    ruling = table.amend(roll, expression="2d6+@dex+4")
    assert (table.hp("ogre"), table.hp("oren")) == (37, 14)
    assert f"The hit on Oren in act {roll + 2} is now 6 hp, not 4 hp." in ruling["text"]
    assert f"The hit on Ogre in act {roll + 1} is now 13 points, not 9 points." in table.acts("ana")[-1]["text"]

    table.amend(raised, values={"dex": 2})
    assert table.hp("ogre") == 36


def test_undoing_the_roll_makes_the_adjustment_moot_until_it_is_back(table):
    table.adjusts("mira", to=5)
    roll = table.play("roll_dice", "ben", expression="d8", dice=[7])["number"]
    healing = table.adjusts("mira", "ana", gain=roll)
    assert table.preview("undo", acts=[roll])["moot"] == [healing]

    undo = table.play("undo", acts=[roll])
    assert table.hp("mira") == 5
    table.play("redo", ruling=undo["number"])
    assert table.hp("mira") == 12


def test_damage_below_nothing_does_not_heal(table):
    table.adjusts("mira", to=5)
    table.adjusts("mira", lose=table.rolls("d4-3", dice=[1]))

    assert table.hp("mira") == 5


@pytest.mark.parametrize("command", [{"type": "roll_dice"}, {"type": "freeform.roll", "character": "mira"}])
def test_an_inserted_roll_goes_by_its_rulings_number(table, command):
    other = table.rolls("2")
    inserted = table.play("insert", before=other, command=command | {"expression": "7"})["number"]

    table.adjusts("ogre", lose=inserted)
    table.adjusts("oren", lose=other)

    assert (table.hp("ogre"), table.hp("oren")) == (43, 18)


def test_a_secret_roll_is_named_only_by_those_who_see_it(table):
    private, blind = (table.rolls("4", by="ana", visibility=visibility) for visibility in ("private", "blind"))
    for by, character, roll in (("ben", "oren", private), ("ana", "mira", blind)):
        with refused("no_such_roll"):
            table.adjusts(character, by, lose=roll)

    table.adjusts("mira", "ana", lose=private)
    table.adjusts("mira", lose=blind)
    table.play("reveal", act=blind)
    table.adjusts("oren", "ben", lose=blind)
    table.amend(blind, expression="6")

    assert (table.hp("mira"), table.hp("oren")) == (10, 14)


def test_a_roll_can_be_named_for_200_acts_and_followed_for_longer(table):
    roll = table.rolls("1")
    for _ in range(199):
        table.rolls("2")
    table.adjusts("ogre", lose=roll)
    with refused("no_such_roll"):
        table.adjusts("ogre", lose=roll)
    table.rolls("2")

    table.amend(roll, expression="5")

    assert (table.hp("ogre"), len(table.table.rolls)) == (45, 200)


@pytest.mark.parametrize("fields", [{}, {"amount": 1, "to": 2}, {"amount": 2, "half": True}, {"track": None, "to": 1}])
def test_an_adjustment_moves_one_track_in_one_way(table, fields):
    with refused(status=422):
        table.adjusts("mira", **fields)


def test_a_plan_says_where_a_number_set_outright_ends_the_correction(table):
    blow = table.adjusts("mira", amount=-4)
    rest = table.adjusts("mira", to=18)

    assert [one["act"] for one in table.preview("undo", acts=[blow])["masking"]] == [rest]


def test_a_monsters_roll_that_is_given_to_a_hero_keeps_its_dice(table):
    roll = table.rolls("10d20", "ogre")
    total = table.table.rolls[roll].total

    table.amend(roll, character="mira")

    assert table.table.rolls[roll].total == total


@pytest.mark.parametrize(
    ("start", "amount", "text", "undone"),
    [
        (14, 6, "Mira gains 6 hp (now 20/20).", "Mira no longer gains 6 hp in"),
        (14, 50, "Mira gains 6 hp (now 20/20). The other 44 would go past the maximum.", "no longer gains 6 hp in"),
        (14, -30, "Mira loses 14 hp (now 0/20). The other 16 would go past 0.", "(14 hp)"),
        (20, 5, "Mira would gain 5 hp, but is at the maximum (20/20).", None),
        (0, -5, "Mira would lose 5 hp, but is at 0 (0/20).", None),
        (14, 0, "Mira is unchanged (now 14/20).", None),
    ],
)
def test_an_adjustment_and_its_undoing_tell_what_moved(table, start, amount, text, undone):
    table.adjusts("mira", to=start)

    act = table.play("freeform.adjust", character="mira", track="hp", by=amount)

    plan = table.preview("undo", acts=[act["number"]])["text"]
    assert act["text"] == text
    assert undone in plan if undone else "no longer" not in plan


def test_the_offline_game_tells_the_field_by_from_the_member(table):
    blow = {"character": "mira", "track": "hp", "by": -2}

    acts = [table.play("freeform.adjust", **blow), table.play("freeform.adjust", "ana", **blow)]
    acts.append(table.play(type="freeform.adjust", by="ana", character="mira", track="hp", lose=table.rolls("3")))
    acts.append(table.play(**acts[-1]["command"]))

    assert ([act["member"] for act in acts], table.hp("mira")) == (["gm", "ana", "ana", "gm"], 10)
    assert table.preview("freeform.adjust", **blow)["command"]["by"] == -2
    with pytest.raises(KeyError, match=r"'-2' is not a member.*play\(type, \"gm\", by='-2'\)"):
        table.play("freeform.adjust", **blow | {"by": "-2"})
