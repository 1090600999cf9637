"""Characters with no id, enemies in groups, and enemies prepared in secret."""

import pytest

from tests.rulesets.valoria.play import Table


def names(table, by="gm"):
    return {id: sheet["name"] for id, sheet in table.state(by)["sheets"].items()}


def test_a_character_with_no_id_gets_one_that_holds_nothing_of_the_name(table):
    made = table.does("create_character", "ana", name="Mira", attributes={"body": 2, "mind": 2})

    assert names(table) == {f"c{made.number}": "Mira"}


def test_each_of_a_group_has_a_name_a_hand_and_dice_of_its_own(table):
    table.character("mira")
    table.does("add_enemy", id="w", bestiary="hedge_witch", count=3)

    started = table.does("start_fight")

    witches = [table.state()["sheets"][f"w-{nth}"] for nth in (1, 2, 3)]
    assert [one["name"] for one in witches] == ["Hedge witch", "Hedge witch 2", "Hedge witch 3"]
    assert len({tuple(one["hand"]) for one in witches}) == 3
    assert len({draw["label"] for draw in started.draws}) == 4
    assert "Hedge witch 3 rolls initiative" in started.text


def test_rulings_on_the_first_of_two_renumber_nobody(table):
    first, second = (table.does("add_enemy", bestiary="goblin") for _ in range(2))
    one, two = first.command["id"], second.command["id"]

    table.amend(first, movement=2)
    assert names(table) == {one: "Goblin", two: "Goblin 2"}
    table.undo(first)
    assert names(table) == {two: "Goblin 2"}


def at_a_fight():
    table = Table()
    table.character("mira")
    table.does("add_enemy", id="snag", bestiary="goblin")
    table.does("start_fight")
    return table


@pytest.mark.parametrize("by", ["ana", None])
def test_a_prepared_group_shows_nothing_and_reserves_nothing(by):
    def seen(**group):
        table = at_a_fight()
        table.does("add_enemy", visibility="blind", **group)
        table.does("add_enemy", id="x-1", bestiary="ogre", numbered=True)
        assert names(table, by)["x-1"] == "Ogre"
        return table.everything_seen(by)

    assert seen(id="x", bestiary="ogre", count=4) == seen(bestiary="barrow_wight")


def test_a_reveal_in_a_fight_shows_what_adding_them_then_would():
    group = {"id": "w", "bestiary": "hedge_witch", "count": 2}
    prepared, plain = at_a_fight(), at_a_fight()
    prepared.play("reveal", act=prepared.does("add_enemy", visibility="blind", **group).number)
    plain.play("note", text="Wait for it.", visibility="blind")
    plain.does("add_enemy", **group)

    revealed, *events = prepared.acts("ana")[-1]["events"]
    added = plain.acts("ana")[-1]
    assert (revealed["command"], events) == (added["command"], added["events"])
    assert prepared.state("ana") == plain.state("ana")
    assert prepared.state()["sheets"]["w-2"]["hand_size"] == 5
