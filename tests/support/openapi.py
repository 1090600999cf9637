"""Checking JSON against the OpenAPI document, more strictly than a client would."""

import json
from functools import cache

import jsonschema_rs

from api.routes.reference import encoded_document

REFRESH = "Run `python -m tests.api.openapi.refresh`."


@cache
def document():
    return json.loads(encoded_document())


def schemas():
    return document()["components"]["schemas"]


def operations():
    return {one["operationId"]: one for methods in document()["paths"].values() for one in methods.values()}


def faults(schema, value):
    """`schema` is one from the document, or the name of one."""
    if isinstance(schema, str):
        schema = {"$ref": f"#/components/schemas/{schema}"}
    errors = _validator(json.dumps(schema)).iter_errors(value)
    return [f"{error.instance_path}: {error.message[:600]}" for error in errors]


@cache
def _validator(schema):
    whole = strict(json.loads(schema)) | {"components": {"schemas": _strict_schemas()}}
    return jsonschema_rs.Draft202012Validator(whole, validate_formats=True)


@cache
def _strict_schemas():
    return {name: strict(schema) for name, schema in schemas().items()}


def strict(schema):
    """Refuses fields that are not described, and follows discriminators, so that a fault names its place."""
    schema = dict(schema)
    for keyword in ("items", "additionalProperties"):
        if isinstance(schema.get(keyword), dict):
            schema[keyword] = strict(schema[keyword])
    if "anyOf" in schema:
        schema["anyOf"] = [strict(member) for member in schema["anyOf"]]
    if "properties" in schema:
        schema["properties"] = {name: strict(field) for name, field in schema["properties"].items()}
        schema["additionalProperties"] = False
    if "discriminator" not in schema:
        return schema
    tag, mapping = schema["discriminator"]["propertyName"], schema["discriminator"]["mapping"]
    branches = [{"if": {"properties": {tag: {"const": word}}}, "then": {"$ref": to}} for word, to in mapping.items()]
    return {"type": "object", "required": [tag], "properties": {tag: {"enum": list(mapping)}}, "allOf": branches}
