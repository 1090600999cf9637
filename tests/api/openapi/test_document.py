"""The document is valid, complete, and the same every time."""

import inspect
import json
import re

import pytest
import schemathesis

from api.openapi.names import name_of
from api.openapi.unions import Unions
from api.routes import all_operations
from api.routes.reference import encoded_document
from events.messages import Record, type_of
from service.rules.registry import all_rulesets
from tests.support.openapi import REFRESH, document, faults, operations, schemas
from tests.support.service import MIRA


def members_of(union):
    return {tag: to.rpartition("/")[2] for tag, to in schemas()[union]["discriminator"]["mapping"].items()}


def test_another_process_serves_the_same_bytes_to_anyone(service):
    assert service.http.get("/openapi.json").content == encoded_document()


def test_it_is_openapi_3_1_and_every_reference_leads_somewhere():
    schemathesis.openapi.from_dict(document()).validate()

    references = set(re.findall(r'"#/components/(\w+)/(\w+)"', encoded_document().decode()))
    assert [name for section, name in references if name not in document()["components"][section]] == []


def test_every_route_is_there_under_a_name_of_its_own():
    documented = [operation for operation in all_operations() if operation.documented]

    assert sorted(operations()) == sorted(operation.handler.__name__ for operation in documented)


def test_every_command_and_event_of_every_ruleset_is_in_its_union():
    codecs = [ruleset.codec for ruleset in all_rulesets()]

    assert set(members_of("Command")) == {type_of(kind) for codec in codecs for kind in codec.playable}
    assert set(members_of("RecordedCommand")) == {type_of(kind) for codec in codecs for kind in codec.stored}
    assert set(members_of("Event")) == {type_of(kind) for codec in codecs for kind in codec.events}
    assert members_of("Command")["chronicles_rpg.roll"] == "ChroniclesRpgRoll"
    assert members_of("State")["chronicle"] == "ChronicleState"


def test_everything_is_described():
    parameters = [(name, one) for name, operation in operations().items() for one in operation["parameters"]]

    assert [name for name, schema in schemas().items() if not schema.get("description")] == []
    assert [name for name, operation in operations().items() if not operation["summary"]] == []
    assert [(name, one["name"]) for name, one in parameters if not one.get("description")] == []


def test_every_command_event_and_state_has_an_example_that_fits():
    names = {name for union in ("Command", "RecordedCommand", "Event", "State") for name in members_of(union).values()}
    examples = {name: schema["examples"][0] for name, schema in schemas().items() if "examples" in schema}

    # The examples come from live play.
    names -= {name_of(kind) for ruleset in all_rulesets() for kind in ruleset.events if kind.only_in_rulings}

    assert names - set(examples) == set(), REFRESH
    each = {name: {"$ref": f"#/components/schemas/{name}"} for name in examples}
    assert faults({"properties": each}, examples) == [], REFRESH


def test_the_service_reads_the_example_of_every_command():
    for ruleset in all_rulesets():
        for kind in ruleset.rule_for:
            example = schemas()[members_of("Command")[type_of(kind)]]["examples"][0]
            assert isinstance(ruleset.codec.read_command(example), kind)


def test_a_field_with_a_default_is_optional_in_a_command_and_certain_in_an_answer():
    assert schemas()["Note"]["required"] == ["type", "text"]
    assert schemas()["Note"]["properties"]["visibility"]["x-default"] == "public"
    assert schemas()["Draw"]["required"] == list(schemas()["Draw"]["properties"])
    assert set(schemas()["PlayedAct"]["required"]) - set(schemas()["Act"]["required"]) == {"prompts"}


@pytest.mark.parametrize(
    "command",
    [
        {"type": "note"},
        {"type": "note", "text": ""},
        {"type": "note", "text": "x", "txet": "x"},
        {"type": "undo", "acts": [0]},
        {"type": "amend", "act": 2, "command": {"type": "rewind", "to": 1}},
        {"type": "add_member", "id": "cai", "role": "gm"},
        {"type": "change_settings", "settings": {"entered_dice": 1}},
        {"type": "define_content", "content": {"puddings": {}}},
        {"type": "chronicle.create_hero", **MIRA, "id": "Mira"},
        {"type": "chronicle.roll", "character": "mira", "stat": "charm"},
    ],
)
def test_what_the_service_finds_malformed_the_document_does_too(game, command):
    assert game.attempt(**command).status_code == 422
    assert faults("Command", command)


def test_two_types_cannot_share_a_name():
    one, other = (type(Record)("Twin", (Record,), {}) for _ in range(2))
    described = Unions("#/", []).schemas
    described.of(one)

    with pytest.raises(ValueError, match="Twin"):
        described.of(other)


@pytest.mark.parametrize(
    ("trait", "sign"),
    [
        (lambda one: bool({"Idempotency-Key", "If-Match"} & set(one.headers)), r"call\.(conditions|write)\("),
        (lambda one: "Last-Event-ID" in one.headers, "last-event-id"),
        (lambda one: "ETag" in one.headers, r'"etag"|await _view\('),
        (lambda one: one.body is not None, r"call\.(json|chunks)\("),
    ],
    ids=["conditions", "Last-Event-ID", "ETag", "body"],
)
def test_an_operation_declares_what_its_handler_does(trait, sign):
    documented = [operation for operation in all_operations() if operation.documented]

    assert [one.path for one in documented if trait(one) != bool(re.search(sign, inspect.getsource(one.handler)))] == []


def test_each_route_lets_in_the_credentials_that_it_names(service, game):
    ticket = game.request("POST", "/tickets", "ana").json()["ticket"]
    for path, methods in document()["paths"].items():
        for method, operation in methods.items():
            address = re.sub(r"\{\w+\}", "gm", path.replace("{game}", game.id))
            named = {scheme for alternative in operation["security"] for scheme in alternative}

            def code(secret=None, method=method, address=address, **query):
                headers = {"Authorization": f"Bearer {secret}"} if secret else {}
                with service.http.stream(method, address, headers=headers, params=query) as answer:
                    return json.loads(answer.read())["code"] if answer.is_error else None

            assert (code() == "no_credential") == bool(named), address
            if named:
                assert (code(game.tokens["ana"]) != "key_only") == ("memberToken" in named), address
                assert (code(ticket=ticket) not in ("key_only", "read_only")) == ("ticket" in named), address
