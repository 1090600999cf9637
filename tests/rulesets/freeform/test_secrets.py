"""Two games that differ only in a monster's numbers and dice look the same to everyone but the GM."""

import pytest

from events.refusals import Refusal
from tests.rulesets.freeform.play import Table
from tests.service.audit import second_verifier
from tests.support.exports import export_of, file_of, verified

OUTSIDERS = ["ana", None]
# Their totals are the same, and nothing else is.
SMALL = {"track": "hp", "hp": 5, "value": "str", "bonus": 2, "expression": "d20+@str", "dice": [10]}
LARGE = {"track": "vigour", "hp": 500, "value": "might", "bonus": 5, "expression": "2d6+@might", "dice": [3, 4]}


def answer_to(attempt, *arguments, **fields):
    try:
        return attempt(*arguments, **fields)
    except Refusal as refusal:
        return refusal.status, refusal.code, refusal.detail, refusal.extra


def evening(track, hp, value, bonus, expression, dice):
    sheet = {"tracks": {track: {"max": hp}}, "values": {value: bonus}}
    table = Table(ogre=sheet)
    table.does("create_character", id="pell", name="Pell", **sheet)
    prepared = table.does("add_enemy", name="Rat", count=2, visibility="blind", **sheet)["number"]
    table.does("start_fight", initiative={"mira": "d20", "ogre": f"d1+@{value}-{bonus}"})
    table.does("join_fight", character="pell", initiative=f"{bonus}d1-{bonus}")
    table.play("reveal", act=prepared)
    bite = table.rolls(f"{expression} bite", "ogre", dice=dice)
    table.adjusts("mira", "ana", lose=bite)
    table.play("reveal", act=table.rolls(expression, "ogre", dice=dice, visibility="blind"))
    damage = table.rolls("d8", by="ana", dice=[3])
    table.adjusts("ogre", track=track, lose=damage)
    table.adjusts("ogre", track=track, amount=-1)
    table.adjusts("ogre", track=track, amount=9)
    table.adjusts("pell", track=track, to=hp - 1)
    table.does("edit_character", character="ogre", values={f"{value}2": hp}, tracks={track: {"max": 2 * hp}})
    table.amend(damage, expression="d8+6")
    table.amend(bite, expression=f"{expression}+1")
    table.play(
        "insert", before=damage, command={"type": "freeform.adjust", "character": "ogre", "track": track, "to": bonus}
    )
    table.play("redo", ruling=table.play("undo", acts=[damage])["number"])
    table.does("remove_character", character="ogre")
    table.does("create_character", "ben", id="ogre", name="Namesake")
    table.amend(bite, expression=f"{expression}+2")
    return table


@pytest.mark.parametrize("by", OUTSIDERS)
def test_a_monsters_numbers_leave_no_trace(by):
    small, large = evening(**SMALL), evening(**LARGE)

    assert small.everything_seen("gm") != large.everything_seen("gm")
    assert small.everything_seen(by) == large.everything_seen(by)


def test_the_others_see_the_total_and_the_amount_asked_for(table):
    table.rolls("d20+@str club", "ogre", dice=[9])
    table.adjusts("ogre", amount=-70)

    roll, blow = table.acts("ana")[-2:]

    assert (roll["text"], roll["draws"]) == ("Ogre makes a hidden roll (club) and gets 13.", [])
    assert blow["text"] == "Ogre loses up to 70 from a hidden track."
    assert set(table.sheet("ogre", "ana")) == {"id", "name", "owner", "kind", "tags", "down"}


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("freeform.roll", {"character": "pell", "expression": "@str"}),
        ("freeform.adjust", {"character": "pell", "track": "hp", "to": 1}),
        ("freeform.edit_character", {"character": "pell", "values": {"str": None}}),
        ("freeform.join_fight", {"character": "pell", "initiative": "@str"}),
        ("freeform.adjust", {"character": "mira", "track": "hp", "lose": 14}),
        ("freeform.leave_fight", {"character": "mira"}),
    ],
)
def test_no_preview_or_refusal_tells_a_player_more(command, fields):
    small, large = (answer_to(evening(**one).preview, command, "ana", **fields) for one in (SMALL, LARGE))

    assert small == large


def test_a_players_plan_tells_no_more():
    def plan(table):
        return table.preview("undo", "ana", acts=[table.adjusts("mira", "ana", amount=-1)])

    assert plan(evening(**SMALL)) == plan(evening(**LARGE))


def test_a_secret_roll_cannot_be_told_from_any_other_secret():
    def seen(command, **fields):
        table = Table()
        for _ in range(3):
            table.rolls("5")
        hidden = table.play(command, visibility="blind", **fields)["number"]
        return answer_to(table.adjusts, "mira", "ana", lose=hidden), table.everything_seen("ana")

    roll = seen("freeform.roll", character="mira", expression="8d6")

    assert roll == seen("note", text="A trap") == seen("freeform.add_enemy", name="Mira", count=9)


@pytest.mark.parametrize("by", ["gm", *OUTSIDERS])
def test_each_members_export_verifies(by):
    table = evening(**LARGE)
    table.amend(table.rolls("3d6", "pell"), character="mira")
    table.amend(table.rolls("3d6", "mira"), character="pell")
    entered = table.rolls("d6", "oren", dice=[4])
    table.does("remove_character", character="oren")
    table.amend(entered, expression="d6+d8")
    table.play("rotate_seeds")

    lines = export_of(table, by)

    assert lines[0]["version"] == 1
    assert verified(lines)
    assert second_verifier.verify(file_of(lines)) > 0
    assert ("vigour" in str(lines)) == (by == "gm")
