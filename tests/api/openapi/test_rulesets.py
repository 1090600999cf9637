"""A ruleset's description is enough to build its forms from."""

import pytest
from jsonschema_rs import Draft202012Validator

from events.messages import type_of
from service.rules.registry import RULESET_IDS, ruleset_named
from service.rules.testing import as_json, bot_game
from tests.support.service import ok, problem


def test_anyone_may_list_the_rulesets(service):
    assert [one["id"] for one in ok(service.http.get("/v1/rulesets"))["rulesets"]] == list(RULESET_IDS)


def test_a_misspelt_ruleset_gets_a_suggestion(service):
    answer = service.http.get("/v1/rulesets/valorai")

    assert problem(answer, 404) == "unknown_ruleset"
    assert "`valoria`" in answer.json()["detail"]


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_its_schemas_stand_alone_and_fit_its_settings_content_and_commands(service, ruleset):
    described = ok(service.http.get(f"/v1/rulesets/{ruleset}"))
    commands = {command["type"]: command["schema"] for command in described["commands"]}
    played = {type_of(step.act.command): as_json(step.act.command) for step in bot_game(ruleset, 0, 60).steps[5:]}

    def check(schema, value):
        Draft202012Validator(schema | {"$defs": described["$defs"]}).validate(value)

    assert list(commands) == [type_of(kind) for kind in ruleset_named(ruleset).codec.playable]
    check(described["settings_schema"], described["settings"])
    check(described["content_schema"], described["content"])
    for type_, command in played.items():
        check(commands[type_], command)
    assert commands["note"]["properties"]["visibility"]["default"] == "public"


def test_it_says_which_commands_are_the_gms(service):
    gm_only = {one["type"]: one["gm_only"] for one in ok(service.http.get("/v1/rulesets/chronicle"))["commands"]}

    assert all(gm_only[type_] for type_ in ("start_session", "amend", "rewind", "redo", "chronicle.add_enemy"))
    assert not any(gm_only[type_] for type_ in ("note", "answer", "undo", "chronicle.roll"))
