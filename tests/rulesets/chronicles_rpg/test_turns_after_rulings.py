"""However a ruling moves the end of a turn, each character has one Moment in a round."""

import pytest

from service.rules.testing import refused


@pytest.fixture
def fighters(either):
    mira, oren = either.pc(wit=3), either.pc("oren", "ben", wit=3)
    either.does("start_fight")
    return mira, oren


@pytest.mark.parametrize("by", ["ana", "gm"])
def test_a_turn_that_is_ended_again_does_not_lift_the_next_characters_lock(either, fighters, by):
    mira, oren = fighters
    ended = mira.end_turn()
    oren.rolls("force", [1])

    assert either.plan_to_undo(ended)["waived"] == []
    either.undoes(ended)
    assert either.turn == ["mira"]
    either.does("end_turn", by)

    assert either.turn == ["oren"]
    with refused("locked"):
        oren.rolls("force")
    oren.end_turn()
    mira.end_turn()
    assert oren.rolls("force", [6]).outcome == "success"


def test_the_same_holds_across_the_end_of_a_round(either, fighters):
    mira, oren = fighters
    mira.rolls("force", [1])
    mira.end_turn()
    ended = oren.end_turn()
    roll = mira.rolls("wit", [4, 1, 1])

    assert either.plan_to_undo(ended)["waived"] == []
    either.undoes(ended)
    oren.end_turn()

    assert (roll.settled["faces"], mira.lag, mira.locked) == ([4, 1, 1], 1, False)
    assert (either.turn, either.state["combat"]["round"]) == (["mira"], 2)


def test_later_turns_stay_in_step_when_an_end_of_turn_is_undone(either, fighters):
    ends = []
    for character in fighters * 3:
        character.rolls("force", [1])
        ends.append(character.end_turn())
    before = either.state

    for ended in (ends[0], ends[3]):
        either.undoes(ended)
        assert (either.state["sheets"], either.state["combat"]) == (before["sheets"], before["combat"])


def test_a_turn_that_began_early_and_was_skipped_does_not_cost_the_next(either, fighters):
    mira, oren = fighters
    ended = mira.end_turn()
    oren.rolls("force", [1])
    either.undoes(ended)

    either.does("end_round")
    mira.end_turn()

    assert not oren.locked


def test_a_squad_begins_early_together(either):
    mira, oren, tam = either.pc(), either.pc("oren", "ben"), either.pc("tam", "cai")
    either.squad(oren, tam)
    either.does("start_fight")
    ended = mira.end_turn()
    oren.rolls("force", [1], by="gm", accept=True)

    either.undoes(ended)
    mira.end_turn()

    assert (either.turn, oren.locked, tam.locked) == (["oren", "tam"], True, False)


def test_an_objection_behind_the_turn_still_shows(either, fighters):
    mira, oren = fighters
    mira.end_turn()
    first = oren.rolls("force", [6])
    second = oren.rolls("force", [6])

    plan = either.game.preview("amend", act=first.number, command=first.act["command"] | {"dice": [1]})

    assert [(one["act"], one["code"]) for one in plan["waived"]] == [(second.number, "locked")]


def test_a_called_roll_stays_with_the_turn_that_it_was_made_in(table):
    mira, oren = table.pc(), table.pc("oren", "ben")
    table.does("start_fight")
    ended = mira.end_turn()
    oren.gets("call_roll", talent="wit")
    oren.rolls("wit", [1])

    table.undoes(ended)
    mira.end_turn()

    assert oren.locked


def turns_ended(table):
    events = (event for act in table.game.acts(history="corrected") for event in act["events"])
    return [id_ for event in events if event["type"].endswith(".turn_ended") for id_ in event["characters"]]


@pytest.mark.parametrize("acting", [False, True])
@pytest.mark.parametrize("order", ["mira oren a b", "mira a oren b", "mira a b oren", "a b mira oren", "a mira b oren"])
def test_foes_whose_defeat_is_undone_leave_the_rounds_as_they_were_played(table, order, acting):
    heroes = {"mira": table.pc(), "oren": table.pc("oren", "ben")}
    foes = [table.nc(id_, dice=1) for id_ in "ab"]
    table.does("start_fight", characters=order.split())
    blows = [foe.take_harm(amount=2) for foe in foes]
    if table.turn == ["a"]:
        table.does("end_turn")
    for _ in range(3):
        for hero in heroes.values():
            if acting and hero.id == "oren":
                hero.rolls("force", [1])
            hero.end_turn()

    table.game.play("undo", acts=[blow.number for blow in blows])

    ended = turns_ended(table)
    assert ended == (order.split() * 3)[: len(ended)]
    assert (ended.count("mira"), ended.count("oren")) == (3, 3)


def test_a_turn_that_a_ruling_leaves_ended_twice_skips_no_round(either, fighters):
    mira, _ = fighters
    undone = either.undoes(mira.end_turn())
    mira.end_turn()

    either.game.play("redo", ruling=undone["number"])

    assert (either.turn, either.state["combat"]["round"]) == (["oren"], 1)


def test_only_version_2_knows_the_round_of_a_turn_in_which_nothing_was_done(either, version):
    mira, ogre = either.pc(), either.nc(dice=1)
    either.does("start_fight")
    blow = ogre.take_harm(amount=2)
    for _ in range(3):
        mira.end_turn()

    either.undoes(blow)

    assert (either.turn, either.state["combat"]["round"]) == (["ogre"], {1: 1, 2: 3}[version])
