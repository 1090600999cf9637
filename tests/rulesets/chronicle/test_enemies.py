"""Enemies come in groups, are told apart, and can be prepared in secret."""

import pytest

from service.rules.testing import refused
from tests.rulesets.chronicle.play import Table, new_hero
from tests.support.marks import rule


def names(table, by="gm"):
    return {id_: sheet["name"] for id_, sheet in table.state(by)["sheets"].items() if sheet["kind"] == "enemy"}


@rule("C32")
def test_three_cutthroats_have_three_names_in_the_log_and_in_prompts(either):
    either.hero()
    added = either.does("add_enemy", id="thug", bestiary="cutthroat", count=3)
    either.does("start_fight")
    either.does("start_enemy_phase")
    move = either.does("enemy_move", enemy="Cutthroat 2", targets=["mira"])

    assert names(either, "ana") == {"thug-1": "Cutthroat", "thug-2": "Cutthroat 2", "thug-3": "Cutthroat 3"}
    assert "Cutthroat 3" in added["text"]
    assert "Cutthroat 2 attacks Mira" in move["text"]
    assert "Cutthroat 2" in either.prompt("defend")["text"]


def test_rulings_renumber_nobody(table):
    first, _ = (table.does("add_enemy", bestiary="cutthroat") for _ in range(2))

    table.amend(first, hp=3)
    assert list(names(table).values()) == ["Cutthroat", "Cutthroat 2"]

    table.undo(first)
    assert list(names(table).values()) == ["Cutthroat 2"]


def test_the_servers_id_holds_nothing_of_the_name(table):
    hero = {field: value for field, value in new_hero().items() if field != "id"}
    made = [table.does("create_hero", "ana", **hero), table.does("import_hero", name="Mira", stats={})]

    assert list(table.state()["sheets"]) == [f"c{act.number}" for act in made]


@pytest.mark.parametrize("fields", [{}, {"id": "ogre", "count": 2}])
def test_one_sheet_is_replaced_at_a_time(table, fields):
    with refused("invalid_field"):
        table.does("add_enemy", bestiary="ogre", replace=True, **fields)


def test_a_prepared_group_shows_nothing_and_reserves_nothing():
    def game(**prepared):
        table = Table()
        table.hero(weapon=3)
        table.does("add_enemy", id="thug", visibility="blind", **prepared)
        table.does("add_enemy", id="thug", bestiary="cutthroat", count=2)
        table.does("start_fight")
        return table

    one, other = game(bestiary="cutthroat", count=5), game(bestiary="hollow_duke")

    assert one.everything_seen("ana") == other.everything_seen("ana")
    assert names(one) == {"thug-1": "Cutthroat", "thug-2": "Cutthroat 2"}


def test_an_ambush_joins_the_fight_and_shows_no_more_than_adding_it_would():
    def game(**secret):
        table = Table()
        table.hero(weapon=3)
        ambush = table.does("add_enemy", id="thug", name="Thug", count=2, visibility="blind", **secret)
        table.does("add_enemy", name="Thug", hp=5, damage=1)
        table.does("start_fight")
        table.play("reveal", act=ambush.number)
        return table

    one, other = game(bestiary="cutthroat"), game(bestiary="ogre", hp=99, weakness="Salt")

    assert one.everything_seen("ana") == other.everything_seen("ana")
    assert [names(one)[id_] for id_ in one.combat["enemies"]] == ["Thug", "Thug 2", "Thug 3"]
