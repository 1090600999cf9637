"""A command that makes a character may be sent without `id`, and has one wherever it is answered resolved."""

import pytest

from events.characters import NewCharacter
from events.messages import type_of
from service.rules.registry import all_rulesets
from service.rules.testing import OfflineGame
from tests.support.openapi import faults, operations, schemas
from tests.support.service import ok

each_maker = pytest.mark.parametrize(
    ("ruleset", "type_"),
    [(one.id, type_of(kind)) for one in all_rulesets() for kind in one.rule_for if issubclass(kind, NewCharacter)],
)


def own_schema(type_):
    return schemas()[schemas()["Command"]["discriminator"]["mapping"][type_].rpartition("/")[2]]


def without_id(type_):
    return {name: value for name, value in own_schema(type_)["examples"][0].items() if name != "id"}


def nestings(command):
    rulings = [{"type": "amend", "act": 3, "command": command}, {"type": "insert", "before": 3, "command": command}]
    return [command, *rulings, *({"type": "request_ruling", "ruling": ruling} for ruling in rulings)]


@each_maker
def test_a_body_may_bring_an_id_or_leave_it_out_however_deep(ruleset, type_):
    command = without_id(type_)

    for operation in ("play", "preview_command"):
        body = operations()[operation]["requestBody"]["content"]["application/json"]["schema"]
        for given in ({}, {"id": None}, {"id": "pell"}):
            assert [faults(body, one) for one in nestings(command | given)] == [[]] * 5
        assert all(faults(body, one) for one in nestings(command | {"id": "Not an id"}))


@each_maker
def test_a_resolved_command_has_its_id(ruleset, type_):
    command = without_id(type_)

    assert own_schema(type_)["required"][:2] == list(own_schema(type_)["properties"])[:2] == ["type", "id"]
    for given in ({}, {"id": None}):
        assert all(faults("RecordedCommand", one) for one in nestings(command | given)[:3])
        assert faults("OrdinaryCommand", command | given)


@each_maker
def test_a_form_may_leave_the_id_out(service, ruleset, type_):
    commands = ok(service.http.get(f"/v1/rulesets/{ruleset}"))["commands"]
    (schema,) = [one["schema"] for one in commands if one["type"] == type_]

    assert "id" in set(schema["properties"]) - set(schema["required"])


@each_maker
def test_a_request_that_lacks_an_id_fits_as_an_act_a_prompt_and_an_action(ruleset, type_):
    game = OfflineGame(ruleset)
    before = game.play("note", text="Later")["number"]
    game.play("request_ruling", "ana", ruling={"type": "insert", "before": before, "command": without_id(type_)})
    game.play("request_ruling", "ana", ruling={"type": "amend", "act": before, "command": without_id(type_)})

    assert [found for act in game.acts() if (found := faults("PatchedAct", act))] == []
    assert faults("State", game.state()) == []
    assert [found for action in game.actions() if (found := faults("Action", action))] == []
