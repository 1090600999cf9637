"""The whole OpenAPI 3.1 document."""

import json
from collections.abc import Sequence
from importlib.metadata import version
from importlib.resources import files

from api.http.operations import Operation
from api.openapi.paths import describe_operation, topic_of
from api.openapi.problems import problem_responses
from api.openapi.schemas import Schema
from api.openapi.unions import DESCRIPTIONS, Unions
from service.rules.registry import all_rulesets
from service.rules.ruleset import AnyRuleset

# The order in which a newcomer needs the topics, by module. Any other comes after these.
READING_ORDER = (
    "rulesets",
    "games",
    "members",
    "invites",
    "shares",
    "credentials",
    "play",
    "state",
    "log",
    "streams",
    "webhooks",
    "data",
    "replay",
    "transfer",
    "receipts",
)
INTRODUCTION = """\
Chronicler is the referee and the record of a tabletop game. Send a **command**; it applies the rules and appends \
an **act**, which holds the **events** that followed. The **state** is derived from the acts.

A client needs no rules. Show each act's `text`, keep the state up to date with its `patch`, and offer the options \
of the open `prompts`.

- Create a game with an API key. Play it with a member token, or with the key and `Chronicler-Member`.
- A request with an unknown field is refused. An answer may gain fields, commands and events in a later release.
- Wherever a command names a character or an item, its id or its name will do. Fixed words match in any letter case.
- Every error is an RFC 9457 problem with a stable `code`."""
SECURITY_SCHEMES = {
    "apiKey": {"type": "http", "scheme": "bearer", "description": "An application's key. It reaches all of its games."},
    "memberToken": {"type": "http", "scheme": "bearer", "description": "The token of one member of one game."},
    "ticket": {
        "type": "apiKey",
        "in": "query",
        "name": "ticket",
        "description": "A read-only stand-in for a credential, for a browser's `EventSource`, which sends no headers. "
        "A share link's token works here too.",
    },
}


def document_of(operations: Sequence[Operation], rulesets: Sequence[AnyRuleset] = ()) -> Schema:
    rulesets = rulesets or all_rulesets()
    documented = sorted((operation for operation in operations if operation.documented), key=_place)
    unions = Unions("#/components/schemas/", rulesets, resolved=True)
    paths: dict[str, Schema] = {}
    for operation in documented:
        paths.setdefault(operation.path, {})[operation.method.lower()] = describe_operation(operation, unions.schemas)
    for name in DESCRIPTIONS:
        unions.named(name)
    responses = problem_responses(unions.schemas, rulesets)
    topics = dict(map(topic_of, documented))
    examples = json.loads((files("api.openapi") / "examples.json").read_bytes())
    schemas = {name: _finished(schema, examples.get(name)) for name, schema in sorted(unions.schemas.named.items())}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Chronicler", "version": version("chronicler"), "description": INTRODUCTION},
        "servers": [{"url": "."}],
        "tags": [{"name": name} | ({"description": about} if about else {}) for name, about in topics.items()],
        "paths": paths,
        "components": {"securitySchemes": SECURITY_SCHEMES, "responses": responses, "schemas": schemas},
    }


def _place(operation: Operation) -> int:
    module = operation.handler.__module__.rpartition(".")[2]
    return READING_ORDER.index(module) if module in READING_ORDER else len(READING_ORDER)


def _finished(schema: Schema, example: object) -> Schema:
    if "properties" in schema:
        schema = schema | {"properties": {name: _without_default(one) for name, one in schema["properties"].items()}}
    return schema if example is None else schema | {"examples": [example]}


def _without_default(field: Schema) -> Schema:
    """openapi-typescript makes a field that has a `default` compulsory, so the default is told in other ways."""
    rest = {keyword: value for keyword, value in field.items() if keyword != "default"}
    if field.get("default") in (None, [], {}):
        return rest
    told = f"{field.get('description', '')} Default: `{json.dumps(field['default'], ensure_ascii=False)}`."
    return rest | {"description": told.strip(), "x-default": field["default"]}
