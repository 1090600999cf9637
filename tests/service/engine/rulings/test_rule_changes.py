"""A release that changes a rule alters no stored game, not even one that is ruled on afterwards."""

import pytest
from msgspec.structs import replace

from tests.support.offline import run


@pytest.fixture
def double_damage(game, monkeypatch):
    def release():
        rules = game.ruleset.rule_for
        kind = next(kind for kind in rules if kind.__struct_config__.tag == "chronicle.take_damage")
        old = rules[kind]

        def decide(table, command, context):
            return old.decide(table, replace(command, amount=command.amount * 2), context)

        monkeypatch.setitem(rules, kind, type(old)(kind, old.admit, decide))

    return release


def hurt(game, amount):
    return game.play("chronicle.take_damage", character="mira", amount=amount)["number"]


def hp(game):
    return game.state()["sheets"]["mira"]["hp"]


def test_every_past_state_stays_the_same(game, double_damage):
    hurt(game, 3)
    game.play("undo", acts=[hurt(game, 1)])

    double_damage()

    game.log.snapshots.clear()
    assert [run(game.history.state(n, n)) for n in range(1, game.head + 1)] == [step.after for step in game.steps]
    hurt(game, 1)
    assert hp(game) == 9


def test_an_act_that_a_ruling_does_not_affect_keeps_its_recorded_events(game, double_damage):
    luck = game.play("chronicle.edit_sheet", character="mira", luck=2)["number"]
    hurt(game, 3)

    double_damage()
    game.play("undo", acts=[luck])

    assert hp(game) == 11


def test_a_restored_act_comes_back_as_it_was_recorded(game, double_damage):
    ruling = game.play("undo", acts=[hurt(game, 3)])["number"]

    double_damage()
    game.play("redo", ruling=ruling)

    assert hp(game) == 11
