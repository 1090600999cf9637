"""Enemies come in groups, are told apart, and can be prepared in secret."""

import pytest

from service.rules.testing import refused


def names(table):
    return {id_: sheet["name"] for id_, sheet in table.state["sheets"].items()}


def test_three_of_a_kind_have_their_own_names_turns_and_plot_dice(either):
    either.does("add_enemy", id="w", bestiary="ash-warden", count=3, squad="watch")
    fight = either.does("start_fight")

    assert names(either) == {"w-1": "Ash Warden", "w-2": "Ash Warden 2", "w-3": "Ash Warden 3"}
    assert "Turns begin: Ash Warden, Ash Warden 2 and Ash Warden 3." in fight.text
    assert len({draw["label"] for draw in fight.act["draws"]}) == 3


def test_the_server_makes_up_ids_that_hold_nothing_of_the_name(table):
    made = [table.does("create_character", "ana", name="Mira"), table.does("add_enemy", name="Ogre")]
    assert names(table) == {f"c{made[0].number}": "Mira", f"c{made[1].number}": "Ogre"}


def test_rulings_renumber_nobody(table):
    first, _ = (table.does("add_enemy", bestiary="footpad") for _ in range(2))
    table.amends(first, potency=3)
    assert list(names(table).values()) == ["Footpad", "Footpad 2"]
    table.undoes(first)
    assert list(names(table).values()) == ["Footpad 2"]


def test_players_cannot_tell_what_has_been_prepared(table_with):
    def play(**enemies):
        table = table_with()
        table.pc()
        table.does("add_enemy", visibility="blind", **enemies)
        table.does("add_enemy", id="w-1", bestiary="footpad", count=1)
        return table.game

    one, other = play(bestiary="footpad", count=3), play(id="w", bestiary="ash-warden", count=1)

    assert one.everything_seen("gm") != other.everything_seen("gm")
    assert one.everything_seen("ana") == other.everything_seen("ana")
    assert one.state("ana")["sheets"]["w-1-1"]["name"] == "Footpad"


@pytest.mark.parametrize("fighting", [False, True])
def test_a_reveal_shows_what_adding_them_then_would(table_with, fighting):
    enemies = {"id": "w", "bestiary": "ash-warden", "count": 2}

    def play(prepared):
        table = table_with()
        table.pc()
        secret = table.does("add_enemy", visibility="blind", **enemies)
        table.does("add_enemy", id="first", bestiary="ash-warden")
        if fighting:
            table.does("start_fight")
        table.game.play("reveal", act=secret.number) if prepared else table.does("add_enemy", **enemies)
        return table.game.state("ana")["sheets"], table.game.acts("ana")[-1]

    (revealed, reveal), (added, addition) = play(True), play(False)

    assert revealed == added
    assert [sheet["name"] for sheet in revealed.values()][-2:] == ["Ash Warden 2", "Ash Warden 3"]
    assert reveal["events"][1:] == addition["events"]
    assert reveal["events"][0]["command"] == addition["command"]


def test_a_group_with_a_taken_id_is_refused_whole(table):
    table.nc("w-2")
    with refused("id_taken"):
        table.does("add_enemy", id="w", bestiary="footpad", count=3)
    assert list(names(table)) == ["w-2"]
