"""One operation, as OpenAPI describes it."""

import re
import sys
from collections.abc import Mapping
from typing import get_type_hints

from api.http.operations import Operation
from api.http.responses import EVENT_STREAM, JSON, NDJSON
from api.openapi.names import prose
from api.openapi.problems import response_name, statuses_of
from api.openapi.schemas import NULL, Schema, Schemas, struct_type
from service.rules.type_names import pascal

TEXT: Schema = {"type": "string"}
REQUEST_HEADERS: dict[str, Schema] = {
    "Chronicler-Member": {
        "description": "With an API key: the member to act as, by id or external id. Without it a key is a spectator.",
        "schema": TEXT,
    },
    "Content-Encoding": {
        "description": "`gzip` or `identity`. A gzip file is also known without this header.",
        "schema": TEXT,
    },
    "Idempotency-Key": {
        "description": "Makes a retry safe: the same key with the same body does nothing again, and gives the result.",
        "schema": TEXT | {"maxLength": 255},
    },
    "If-Match": {
        "description": 'The last act that you saw, such as `"41"`. If anyone has played since, the answer is a 412.',
        "schema": TEXT,
    },
    "If-None-Match": {
        "description": "An `ETag` that you hold. If it is still the answer's, the answer is a 304 with no body.",
        "schema": TEXT,
    },
    "Prefer": {
        "description": "With `return=minimal`, the answer's `command` is null and its `events`, `lines` and `prompts` "
        "are empty, whatever the act and the state hold.",
        "schema": TEXT,
    },
    "Last-Event-ID": {
        "description": "The `id` of the last message that you got. It beats `after`. `EventSource` sends it by itself.",
        "schema": TEXT,
    },
}
ANSWER_HEADERS: dict[str, Schema] = {
    "ETag": {
        "description": "The act that this holds for, or an entry's tag. Send it as `If-Match`.",
        "schema": TEXT,
        "required": True,
    },
    "Preference-Applied": {"description": "`return=minimal`, if `Prefer` asked for that.", "schema": TEXT},
}
PATH_PARAMETERS: dict[str, Schema] = {
    "game": {"description": "The game's id."},
    "member": {"description": "The member's id."},
    "character": {"description": "The character's id or name."},
    "invite": {"description": "The invite's id, which is not its code."},
    "share": {"description": "The share link's id, which is not its token."},
    "webhook": {"description": "The webhook's id."},
    "key": {"description": "Up to 200 of `A-Za-z0-9._:-`."},
    "ruleset": {"description": "The ruleset's id."},
    "number": {"description": "The act's number.", "schema": {"type": "integer", "minimum": 1}},
}


def topic_of(operation: Operation) -> tuple[str, str]:
    """The title and the rest of the docstring of the module that the operation is in."""
    title, _, about = prose(sys.modules[operation.handler.__module__].__doc__).partition("\n\n")
    return title.removesuffix("."), about


def describe_operation(operation: Operation, schemas: Schemas) -> Schema:
    summary, _, description = prose(operation.handler.__doc__).partition("\n\n")
    problems = {str(one): {"$ref": f"#/components/responses/{response_name(one)}"} for one in statuses_of(operation)}
    described: Schema = {
        "operationId": operation.handler.__name__,
        "tags": [topic_of(operation)[0]],
        "summary": summary.removesuffix("."),
        "description": description or summary,
        "security": [{scheme: []} for scheme in _credentials(operation)],
        "parameters": [*_path(operation), *_query(operation, schemas), *_headers(operation)],
    }
    if operation.body is not None:
        described["requestBody"] = _body(operation, schemas)
    if _may_be_unchanged(operation):
        problems = {"304": {"description": "It is as it was at the `ETag` in `If-None-Match`."}} | problems
    return described | {"responses": {str(operation.status): _answer(operation, schemas)} | problems}


def _may_be_unchanged(operation: Operation) -> bool:
    return operation.method == "GET" and "ETag" in operation.headers


def _credentials(operation: Operation) -> list[str]:
    if operation.public or operation.key_only:
        return ["apiKey"] if operation.key_only else []
    return ["memberToken", "apiKey", "ticket"] if operation.method == "GET" else ["memberToken", "apiKey"]


def _path(operation: Operation) -> list[Schema]:
    names = re.findall(r"\{(\w+)\}", operation.path)
    return [
        {"name": name, "in": "path", "required": True, "schema": TEXT} | PATH_PARAMETERS.get(name, {}) for name in names
    ]


def _query(operation: Operation, schemas: Schemas) -> list[Schema]:
    if operation.query is None:
        return []
    fields = schemas.fields(struct_type(operation.query), given=True)
    return [
        _parameter(name, field, name in fields["required"], schemas) for name, field in fields["properties"].items()
    ]


def _parameter(name: str, field: Schema, required: bool, schemas: Schemas) -> Schema:
    # A query has no null: the parameter is left out.
    schema = schemas.union([member for member in field.get("anyOf", [field]) if member != NULL])
    about = field.get("description") or schemas.resolve(schema).get("description")
    default = {} if field.get("default") is None else {"default": field["default"]}
    schema = {key: value for key, value in schema.items() if key != "description"} | default
    return {"name": name, "in": "query", "required": required, "schema": schema} | (
        {"description": about} if about else {}
    )


def _headers(operation: Operation) -> list[Schema]:
    as_member = "{game}" in operation.path and not operation.key_only
    names = ["Chronicler-Member"] * as_member + [name for name in operation.headers if name not in ANSWER_HEADERS]
    names += ["If-None-Match"] * _may_be_unchanged(operation)
    return [{"name": name, "in": "header", "required": False} | REQUEST_HEADERS[name] for name in names]


def _body(operation: Operation, schemas: Schemas) -> Schema:
    # The lines that a client uploads are lines that it was once sent.
    media = _media(operation.consumes, operation.body, schemas, given=operation.consumes == JSON)
    # No JSON body at all reads as an empty object.
    may_be_empty = schemas.resolve(media["schema"]).get("required") == []
    return {"required": not may_be_empty, "content": {operation.consumes: media}}


def _answer(operation: Operation, schemas: Schemas) -> Schema:
    if operation.status == 204:
        return {"description": "Done."}
    produces = operation.produces or {JSON: get_type_hints(operation.handler, include_extras=True)["return"]}
    content = {media_type: _media(media_type, kind, schemas) for media_type, kind in produces.items()}
    headers = {name: ANSWER_HEADERS[name] for name in operation.headers if name in ANSWER_HEADERS}
    about = schemas.resolve(next(iter(content.values()))["schema"]).get("description", "What was asked for.")
    return {"description": about, **({"headers": headers} if headers else {}), "content": content}


def _media(media_type: str, kind: object, schemas: Schemas, given: bool = False) -> Schema:
    """OpenAPI 3.1 has no way to type the items of a stream. `x-itemSchema` is 3.2's `itemSchema`."""
    if media_type == EVENT_STREAM:
        assert isinstance(kind, Mapping), "a stream is described by the data of each of its events"
        messages = {event: _message(event, data, schemas) for event, data in kind.items()}
        about = "Server-sent events. The `data` of each is one line of JSON."
        return {"schema": TEXT | {"description": about}, "x-itemSchema": schemas.tagged("event", messages)}
    if media_type == NDJSON:
        lines = TEXT | {"format": "binary", "description": "One JSON object on each line."}
        return {"schema": lines, "x-itemSchema": schemas.of(kind, given=given)}
    return {"schema": schemas.of(kind, given=given)}


def _message(event: str, data: object, schemas: Schemas) -> Schema:
    message = {
        "type": "object",
        "description": f"The server-sent event `{event}`, with its data parsed.",
        "properties": {
            "event": TEXT | {"const": event},
            "id": TEXT | {"description": "Opaque. Send it as `Last-Event-ID` to resume."},
            "data": schemas.of(data),
        },
        "required": ["event", "data"],
    }
    return schemas.define(pascal(f"{event}.message"), lambda: message, data)
