"""The check for breaking changes catches each kind, and lets additions through."""

import json

import jsonpatch
import pytest

from tests.compatibility.breaking import breaking_changes


def to(name):
    return {"$ref": f"#/components/schemas/{name}"}


def record(required=(), **properties):
    return {"type": "object", "properties": properties, "required": list(required)}


def tag(word):
    return {"type": "string", "const": word}


def carrying(schema):
    return {"content": {"application/json": {"schema": schema}}}


TEXT, NUMBER, NULL = {"type": "string"}, {"type": "integer"}, {"type": "null"}
OLD = {
    "paths": {
        "/acts": {
            "post": {
                "operationId": "play",
                "security": [{"memberToken": []}, {"apiKey": []}],
                "parameters": [{"name": "limit", "in": "query", "schema": NUMBER | {"maximum": 9, "default": 5}}],
                "requestBody": carrying(to("Command")),
                "responses": {
                    "201": carrying(to("Act")) | {"headers": {"ETag": {}}},
                    "409": {"$ref": "#/components/responses/Refused"},
                },
            },
            "get": {"responses": {"200": {"content": {"text/event-stream": {"x-itemSchema": record(at=NUMBER)}}}}},
        }
    },
    "components": {
        "responses": {"Refused": carrying(to("RefusedProblem"))},
        "schemas": {
            "Command": {"oneOf": [to("Roll"), to("Amend")]},
            "Amend": record(["type"], type=tag("amend"), command=to("Command")),
            "Roll": record(
                ["type"],
                type=tag("roll"),
                stat=to("Stat"),
                bonus=NUMBER | {"minimum": 0, "maximum": 6, "x-default": 0},
                reason={"anyOf": [TEXT | {"maxLength": 200}, NULL]},
                traits={"type": "array", "items": TEXT},
            ),
            "Stat": TEXT | {"enum": ["will", "wits"]},
            "Act": record(
                ["number", "text"],
                number=NUMBER,
                text=TEXT,
                member={"anyOf": [TEXT, NULL]},
                events={"type": "array", "items": {"oneOf": [to("Rolled"), to("Noted")]}},
                luck={"type": "object", "additionalProperties": NUMBER},
            ),
            "Rolled": record(type=tag("rolled"), outcome=TEXT | {"enum": ["success", "miss"]}),
            "Noted": record(type=tag("noted")),
            "RefusedProblem": record(code=TEXT | {"examples": ["no_session", "id_taken"]}),
        },
    },
}
PLAY, STREAM = "/paths/~1acts/post", "/paths/~1acts/get/responses/200/content/text~1event-stream"
SCHEMAS = "/components/schemas"
ROLL, ACT = f"{SCHEMAS}/Roll/properties", f"{SCHEMAS}/Act/properties"


def remove(path):
    return [{"op": "remove", "path": path}]


def put(path, value):
    return [{"op": "add", "path": path, "value": value}]


def changes_after(patch):
    # Copied through JSON, or the schemas that share TEXT or NUMBER would all change together.
    separate = json.loads(json.dumps(OLD))
    return breaking_changes(OLD, jsonpatch.apply_patch(separate, patch))


BREAKING = {
    "POST /acts: the route is gone": remove(PLAY),
    "POST /acts: its operationId changed, and generated clients are named after it": put(f"{PLAY}/operationId", "act"),
    "POST /acts: a kind of caller is no longer let in": remove(f"{PLAY}/security/0"),
    "GET /acts: a kind of caller is no longer let in": put("/paths/~1acts/get/security", [{"apiKey": []}]),
    "POST /acts: the parameter limit is gone": remove(f"{PLAY}/parameters/0"),
    "POST /acts: the parameter limit is now required": put(f"{PLAY}/parameters/0/required", True),
    "POST /acts limit: maximum narrowed to 8": put(f"{PLAY}/parameters/0/schema/maximum", 8),
    "POST /acts limit: the default changed": put(f"{PLAY}/parameters/0/schema/default", 6),
    "POST /acts: a body is now required": put(f"{PLAY}/requestBody/required", True),
    "POST /acts: it no longer answers 201": remove(f"{PLAY}/responses/201"),
    "POST /acts 201: the header ETag is gone": remove(f"{PLAY}/responses/201/headers/ETag"),
    "GET /acts 200: text/event-stream is gone": remove(STREAM),
    "GET /acts 200.at: the field is gone": remove(f"{STREAM}/x-itemSchema/properties/at"),
    "Command: it can no longer be Roll": remove(f"{SCHEMAS}/Command/oneOf/0"),
    "Act.events[]: it can no longer be Noted": remove(f"{ACT}/events/items/oneOf/1"),
    "Roll.type: the value 'roll' is gone": put(f"{ROLL}/type/const", "throw"),
    "Roll.stat: the field is gone": remove(f"{ROLL}/stat"),
    "Roll.stat: the field is now required": put(f"{SCHEMAS}/Roll/required/-", "stat"),
    "Roll: other fields are now refused": put(f"{SCHEMAS}/Roll/additionalProperties", False),
    "Stat: the value 'wits' is gone": remove(f"{SCHEMAS}/Stat/enum/1"),
    "Roll.bonus: minimum narrowed to 1": put(f"{ROLL}/bonus/minimum", 1),
    "Roll.bonus: the default changed": put(f"{ROLL}/bonus/x-default", 1),
    "Roll.bonus: its type changed from integer to string": put(f"{ROLL}/bonus/type", "string"),
    "Roll.reason: maxLength narrowed to 20": put(f"{ROLL}/reason/anyOf/0/maxLength", 20),
    "Roll.reason: it can no longer be null": remove(f"{ROLL}/reason/anyOf/1"),
    "Roll.traits: maxItems narrowed to 3": put(f"{ROLL}/traits/maxItems", 3),
    "Roll.traits[]: the pattern changed": put(f"{ROLL}/traits/items/pattern", "^a"),
    "Roll.traits[]: its format changed": put(f"{ROLL}/traits/items/format", "uuid"),
    "Roll.traits[]: only some values are now taken": put(f"{ROLL}/traits/items/enum", ["brave"]),
    "Act.text: the field is gone": remove(f"{ACT}/text"),
    "Act.text: the field may now be absent": remove(f"{SCHEMAS}/Act/required/1"),
    "Act.text: it can now be null": put(f"{ACT}/text", {"anyOf": [TEXT, NULL]}),
    "Act.number: its type changed from integer to number": put(f"{ACT}/number/type", "number"),
    "Act.luck.*: its type changed from integer to string": put(f"{ACT}/luck/additionalProperties", TEXT),
    "Rolled.outcome: the value 'miss' is gone": remove(f"{SCHEMAS}/Rolled/properties/outcome/enum/1"),
    "RefusedProblem.code: the code id_taken is gone": remove(f"{SCHEMAS}/RefusedProblem/properties/code/examples/1"),
    "Stat: the schema is gone, and generated clients name it": [
        {"op": "move", "from": f"{SCHEMAS}/Stat", "path": f"{SCHEMAS}/Ability"},
        *put(f"{ROLL}/stat", to("Ability")),
    ],
}
HARMLESS = {
    "nothing": [],
    "a route": put("/paths/~1games", {"get": {"responses": {}}}),
    "an optional parameter": put(f"{PLAY}/parameters/-", {"name": "as", "in": "query", "schema": TEXT}),
    "a command": put(f"{SCHEMAS}/Rest", record(type=tag("rest"))) + put(f"{SCHEMAS}/Command/oneOf/0", to("Rest")),
    "an event": put(f"{SCHEMAS}/Fell", record(type=tag("fell"))) + put(f"{ACT}/events/items/oneOf/0", to("Fell")),
    "an optional field of a command": put(f"{ROLL}/nonce", TEXT),
    "a field of an answer": put(f"{ACT}/hash", TEXT) + put(f"{SCHEMAS}/Act/required/-", "hash"),
    "a word": put(f"{SCHEMAS}/Stat/enum/-", "senses"),
    "a wider bound": put(f"{ROLL}/bonus/maximum", 7) + remove(f"{ROLL}/bonus/minimum"),
    "input that may now be null": put(f"{ROLL}/stat", {"anyOf": [to("Stat"), NULL]}),
    "an answer that is never null": put(f"{ACT}/member", TEXT),
    "a description": put(f"{ACT}/text/description", "What happened."),
}


@pytest.mark.parametrize("change", BREAKING)
def test_a_breaking_change_is_named(change):
    assert changes_after(BREAKING[change]) == [change]


@pytest.mark.parametrize("addition", HARMLESS)
def test_an_addition_breaks_nothing(addition):
    assert changes_after(HARMLESS[addition]) == []
