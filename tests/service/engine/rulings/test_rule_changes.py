"""A release that changes a rule raises its version, and so alters no stored game, even one that is ruled on."""

from dataclasses import replace as revised

import pytest
from msgspec.structs import replace

from events.chronicle.health import TakeDamage
from events.codec import encode
from events.messages import Event
from service.engine.history import History
from service.rules.testing import OfflineGame, refused
from service.rules.testing.offline import run
from tests.support.service import MIRA


def release(game, **changes):
    """Serve the same log from a later release."""
    game.ruleset = revised(game.ruleset, **changes)
    game.projection = game.ruleset.projection
    game.history = History(game.ruleset, game.log)
    game.position = game.position._replace(history=game.history)


def double_damage(game):
    version, old = game.ruleset.version + 1, game.ruleset.rule_for[TakeDamage]

    def decide(table, command, context):
        factor = 2 if table.rules_version >= version else 1
        return old.decide(table, replace(command, amount=command.amount * factor), context)

    rules = [revised(old, decide=decide) if rule is old else rule for rule in game.ruleset.rules]
    release(game, version=version, rules=rules)


def hurt(game, amount):
    return game.play("chronicle.take_damage", character="mira", amount=amount)["number"]


def hp(game):
    return game.state()["sheets"]["mira"]["hp"]


def test_a_ruling_decides_each_act_under_the_rules_that_it_was_played_under(game):
    first, _ = hurt(game, 4), hurt(game, 6)

    double_damage(game)
    game.play("undo", acts=[first])

    assert hp(game) == 8


def test_the_changed_rule_holds_from_the_upgrade_on(game):
    first = hurt(game, 4)
    double_damage(game)
    hurt(game, 1)

    upgrade = game.play("upgrade_rules")
    hurt(game, 2)
    assert hp(game) == 14 - 4 - 1 - 4
    game.play("undo", acts=[first])

    assert hp(game) == 14 - 1 - 4
    assert upgrade["text"] == f"From here on, the game is played by version {game.ruleset.version} of the rules."
    assert [game.state(at=at)["rules_version"] for at in (first, game.head)] == [
        game.ruleset.version - 1,
        game.ruleset.version,
    ]


def test_what_is_inserted_before_an_upgrade_is_played_by_the_old_rules(game):
    first = hurt(game, 1)
    double_damage(game)
    game.play("upgrade_rules")

    game.play("insert", before=first, command={"type": "chronicle.take_damage", "character": "mira", "amount": 3})

    assert hp(game) == 10


def test_every_past_state_stays_the_same(game):
    hurt(game, 3)
    game.play("undo", acts=[hurt(game, 1)])

    double_damage(game)

    game.log.snapshots.clear()
    assert [run(game.history.state(n, n)) for n in range(1, game.head + 1)] == [step.after for step in game.steps]


def test_only_the_gm_upgrades_only_forwards_and_for_good(game):
    with refused("cannot_upgrade", 409):
        game.play("upgrade_rules")
    double_damage(game)
    with refused("gm_only", 403):
        game.play("upgrade_rules", "ana")
    with refused("cannot_upgrade", 409):
        game.play("upgrade_rules", version=99)

    upgrade = game.play("upgrade_rules")["number"]

    with refused("permanent_act", 409):
        game.play("undo", acts=[upgrade])
    game.play("rewind", to=1)
    assert game.state()["rules_version"] == game.ruleset.version


def test_an_upgrade_waits_until_the_game_is_within_the_new_bounds(game):
    version = game.ruleset.version + 1

    def two_luck_at_most(table):
        if table.rules_version >= version:
            yield from (f"{hero.name} has {hero.luck} Luck" for hero in table.heroes.values() if hero.luck > 2)

    game.play("chronicle.edit_sheet", character="mira", luck=3)
    release(game, version=version, projection=revised(game.projection, out_of_bounds=two_luck_at_most))

    with refused("cannot_upgrade", 409) as caught:
        game.play("upgrade_rules")
    assert "Mira has 3 Luck" in caught.value.detail
    game.play("chronicle.edit_sheet", character="mira", luck=2)
    game.play("upgrade_rules")


@pytest.mark.parametrize("command", [{"type": "note", "text": "x"}, {"type": "rewind", "to": 1}])
def test_a_game_from_a_later_release_can_be_read_but_not_played(command):
    game = OfflineGame("chronicle")
    release(game, version=99)
    game.play("upgrade_rules")
    release(game, version=98)

    with refused("unknown_rules_version", 503):
        game.apply(command)
    assert game.state()["rules_version"] == 99


class Wounded(Event, frozen=True, tag="chronicle.wounded"):
    """How an earlier release might have recorded a loss of HP."""

    hero: str
    points: int


def test_a_retired_event_is_read_as_its_present_form_wherever_it_is_quoted():
    game = OfflineGame("chronicle")
    game.play("chronicle.create_hero", **MIRA)
    game.play("amend", act=hurt(game, 4), command={"type": "chronicle.take_damage", "character": "mira", "amount": 5})
    played, amended = game.steps[-2].act, game.steps[-1].act
    lost = played.events[0]
    release(game, upcasts={Wounded: lambda old: replace(lost, character=old.hero, amount=old.points)})

    for act in (played, amended):
        stored = encode(act)
        for amount in (4, 5):
            stored = stored.replace(encode(replace(lost, amount=amount)), encode(Wounded("mira", amount)))
        assert b"wounded" in stored
        assert encode(game.ruleset.codec.read_act(stored)) == encode(act)


def test_an_event_that_a_ruleset_forgot_to_declare_is_named_and_nothing_is_stored(game):
    old = game.ruleset.rule_for[TakeDamage]
    forgetful = revised(old, decide=lambda table, command, context: [Wounded("mira", 1)])
    projection = revised(game.projection, evolve=lambda table, event: table)
    release(game, rules=[forgetful], projection=projection)

    with pytest.raises(RuntimeError, match="Add Wounded to its `events`"):
        hurt(game, 1)
    assert len(game.log.rows) == 6
