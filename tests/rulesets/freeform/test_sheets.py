"""Characters, with their tracks, values and tags."""

import pytest

from service.rules.testing import refused


def test_a_sheet_shows_tracks_and_values_as_they_were_given(table):
    sheet = table.sheet("mira", "ben")

    assert (sheet["owner"], sheet["tracks"], sheet["values"]) == ("ana", {"hp": {"value": 20, "max": 20}}, {"dex": 3})


def test_an_edit_sets_what_it_names_in_any_letter_case_and_null_removes(table):
    tracks = {"HP": {"max": 12}, "gold": {"value": 7}}

    act = table.does("edit_character", "ana", character="Mira", tracks=tracks, values={"DEX": None, "wis": 1})

    assert table.sheet("mira")["tracks"] == {"hp": {"value": 12, "max": 12}, "gold": {"value": 7, "max": None}}
    assert table.sheet("mira")["values"] == {"wis": 1}
    assert act["text"] == "Mira's sheet is changed (hp 12/12, gold 7, no dex, wis 1)."


@pytest.mark.parametrize(
    ("command", "nearest"),
    [
        ({"type": "freeform.adjust", "track": "hpp", "by": 1}, "hp"),
        ({"type": "freeform.roll", "expression": "d20+@dexx"}, "dex"),
        ({"type": "freeform.join_fight", "initiative": "d20+@dx"}, "dex"),
        ({"type": "freeform.edit_character", "values": {"dez": None}}, "dex"),
        ({"type": "freeform.remove_tag", "tag": "pron"}, "prone"),
    ],
)
def test_a_misspelt_name_is_refused_with_the_nearest(table, command, nearest):
    table.does("add_tag", character="mira", tag="prone")

    with refused("unknown_name") as caught:
        table.apply(command | {"character": "mira"}, "ana")

    assert caught.value.extra["nearest"] == nearest


@pytest.mark.parametrize(
    "sheet",
    [
        {"tracks": {"hp": {}}},
        {"tracks": {"hp": {"value": -1}}},
        {"tracks": {"hp": {"max": 1}, "HP": {"max": 2}}},
        {"tracks": {f"t{n}": {"max": 1} for n in range(21)}},
        {"values": {"spell dc": 1}},
        {"values": {"x" * 41: 1}},
    ],
)
def test_a_sheet_that_makes_no_sense_is_refused(table, sheet):
    with refused("invalid_field", 422):
        table.does("create_character", name="Pell", **sheet)


def test_a_sheet_has_limits_that_rulings_keep_too(table):
    tags = [table.does("add_tag", character="mira", tag=f"tag {n}")["number"] for n in range(20)]
    with refused("sheet_full"):
        table.does("add_tag", character="mira", tag="one more")
    with refused("sheet_full"):
        table.does("edit_character", character="mira", values={f"v{n}": n for n in range(50)})

    more = {"type": "freeform.add_tag", "character": "mira", "tag": "first"}
    assert [one["act"] for one in table.preview("insert", before=tags[0], command=more)["broken"]] == tags[-1:]


def test_a_player_runs_only_their_own(table):
    for character in ("oren", "ogre"):
        with refused("not_your_character", 403):
            table.adjusts(character, "ana", track="no such track", amount=-1)
    with refused("gm_only", 403):
        table.does("edit_character", "ana", character="mira", owner="ben")


def test_enemies_are_numbered_and_rulings_renumber_nobody(table):
    first, second = (table.does("add_enemy", name="Rat") for _ in range(2))
    table.does("add_enemy", id="rat", name="Rat", count=2)

    table.play("undo", acts=[first["number"]])

    names = {id: sheet["name"] for id, sheet in table.state()["sheets"].items() if "Rat" in sheet["name"]}
    assert names == {second["command"]["id"]: "Rat 2", "rat-1": "Rat 3", "rat-2": "Rat 4"}


def test_tags_count_down_as_rounds_end_and_come_back_with_an_undo(table):
    table.fight("mira", "ogre")
    for tag, rounds in (("prone", 1), ("blessed", 3), ("cursed", None)):
        table.does("add_tag", character="ogre", tag=tag, rounds=rounds)
    table.does("remove_tag", character="ogre", tag="Blessed", rounds=1)

    table.turns(2)
    assert table.sheet("ogre", "ana")["tags"] == {"blessed": 1, "cursed": None}
    table.play("undo", acts=[table.head])
    assert table.sheet("ogre")["tags"] == {"prone": 1, "blessed": 2, "cursed": None}


def test_a_bare_number_for_a_track_is_shown_the_right_shape(table):
    with refused("invalid_field", 422) as refusal:
        table.does("create_character", name="Pell", tracks={"hp": 7})

    assert refusal.value.detail == '`tracks.hp` must be an object, such as {"value": ..., "max": ...}.'
