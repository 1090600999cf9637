"""Lists what would break a client that was written against an older OpenAPI document.

    python -m tests.compatibility.breaking OLD.json NEW.json

What a client sends may only widen. What it is answered may gain fields, words and members of unions, which clients
are told to expect, but may not lose any, and a field may not change its type or become optional or null.
"""

import json
import sys
from pathlib import Path

METHODS = ("get", "post", "put", "patch", "delete")
LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


def breaking_changes(old, new):
    return list(dict.fromkeys(Comparison(old, new).changes()))


class Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new
        self.compared = set()

    def changes(self):
        for name in missing(self.old["components"]["schemas"], self.new["components"]["schemas"]):
            yield f"{name}: the schema is gone, and generated clients name it"
        for path, methods in self.old["paths"].items():
            for method in (method for method in METHODS if method in methods):
                where = f"{method.upper()} {path}"
                if now := self.new["paths"].get(path, {}).get(method):
                    yield from self.operation(where, methods[method], now)
                else:
                    yield f"{where}: the route is gone"

    def operation(self, where, old, new):
        for key in ("operationId", "tags"):
            if old.get(key) != new.get(key):
                yield f"{where}: its {key} changed, and generated clients are named after it"
        if new.get("security") and any(one not in new["security"] for one in old.get("security") or [{}]):
            yield f"{where}: a kind of caller is no longer let in"
        yield from self.parameters(where, old.get("parameters", []), new.get("parameters", []))
        before, after = old.get("requestBody", {}), new.get("requestBody", {})
        if after.get("required") and not before.get("required"):
            yield f"{where}: a body is now required"
        yield from self.content(f"{where} body", before, after, sent=True)
        for status, answer in old["responses"].items():
            if status in new["responses"]:
                before, after = resolved(self.old, answer), resolved(self.new, new["responses"][status])
                for header in missing(before.get("headers", {}), after.get("headers", {})):
                    yield f"{where} {status}: the header {header} is gone"
                yield from self.content(f"{where} {status}", before, after, sent=False)
            elif status.startswith("2"):
                yield f"{where}: it no longer answers {status}"

    def parameters(self, where, old, new):
        before, after = ({(one["in"], one["name"]): one for one in listed} for listed in (old, new))
        for _, name in missing(before, after):
            yield f"{where}: the parameter {name} is gone"
        for key, parameter in after.items():
            if parameter.get("required") and not before.get(key, {}).get("required"):
                yield f"{where}: the parameter {key[1]} is now required"
            if key in before:
                yield from self.field(f"{where} {key[1]}", before[key]["schema"], parameter["schema"], sent=True)

    def content(self, where, old, new, sent):
        for media_type, media in old.get("content", {}).items():
            if (now := new.get("content", {}).get(media_type)) is None:
                yield f"{where}: {media_type} is gone"
                continue
            for key in ("schema", "x-itemSchema"):
                if key in media:
                    yield from self.schema(where, media[key], now.get(key, {}), sent)

    def field(self, where, old, new, sent):
        if sent and any(key in old and old[key] != new.get(key) for key in ("default", "x-default")):
            yield f"{where}: the default changed"
        yield from self.schema(where, old, new, sent)

    def schema(self, where, old, new, sent):
        if "$ref" in old:
            if (pair := (old["$ref"], json.dumps(new.get("$ref", new)), sent)) in self.compared:
                return
            self.compared.add(pair)
            where = name_in(old) if old["$ref"] == new.get("$ref") else where
        before, after = members(self.old, old), members(self.new, new)
        if len(before) == len(after) == 1:
            yield from self.plain(
                where, resolved(self.old, *before.values()), resolved(self.new, *after.values()), sent
            )
            return
        for key, member in before.items():
            if key in after:
                yield from self.schema(where, member, after[key], sent)
            elif key != "null" or sent:
                yield f"{where}: it can no longer be {key}"
        if not sent:
            kinds = {resolved(self.old, member).get("type") for member in before.values()}
            for kind in {resolved(self.new, member).get("type") for member in after.values()} - kinds:
                yield f"{where}: it can now be {kind}"

    def plain(self, where, old, new, sent):
        if not types_fit(old.get("type"), new.get("type"), sent):
            yield f"{where}: its type changed from {old.get('type')} to {new.get('type')}"
            return
        if old.get("format") != new.get("format") and "format" in (new if sent else old):
            yield f"{where}: its format changed"
        yield from words(where, old, new, sent)
        if sent:
            yield from bounds(where, old, new)
        for code in missing(old.get("examples", []), new.get("examples", [])) if where.endswith("Problem.code") else ():
            yield f"{where}: the code {code} is gone"
        yield from self.fields(where, old, new, sent)
        for key, step in (("items", "[]"), ("additionalProperties", ".*"), ("propertyNames", " keys")):
            before, after = (one if isinstance(one := side.get(key), dict) else {} for side in (old, new))
            if before or after:
                yield from self.schema(where + step, before, after, sent)

    def fields(self, where, old, new, sent):
        before, after = old.get("properties", {}), new.get("properties", {})
        for name, field in before.items():
            if name in after:
                yield from self.field(f"{where}.{name}", field, after[name], sent)
            else:
                yield f"{where}.{name}: the field is gone"
        was, now = old.get("required", []), new.get("required", [])
        if sent:
            yield from (f"{where}.{name}: the field is now required" for name in missing(now, was))
            if new.get("additionalProperties") is False and old.get("additionalProperties") is not False:
                yield f"{where}: other fields are now refused"
        else:
            yield from (f"{where}.{name}: the field may now be absent" for name in missing(was, now) if name in after)


def types_fit(old, new, sent):
    narrow, wide = (old, new) if sent else (new, old)
    return wide in (None, narrow) or (narrow, wide) == ("integer", "number")


def words(where, old, new, sent):
    before, after = ([one["const"]] if "const" in one else one.get("enum") for one in (old, new))
    if before and after:
        yield from (f"{where}: the value {word!r} is gone" for word in missing(before, after))
    elif after and sent:
        yield f"{where}: only some values are now taken"


def bounds(where, old, new):
    for bound in (*LOWER_BOUNDS, *UPPER_BOUNDS):
        if bound in new and (bound not in old or (new[bound] - old[bound]) * (1 if bound in LOWER_BOUNDS else -1) > 0):
            yield f"{where}: {bound} narrowed to {new[bound]}"
    if new.get("pattern") not in (None, old.get("pattern")):
        yield f"{where}: the pattern changed"


def members(document, schema):
    """What a schema can be, with unions flattened: named schemas by name, and the others by type."""
    target = resolved(document, schema)
    if listed := target.get("oneOf") or target.get("anyOf"):
        return {key: one for member in listed for key, one in members(document, member).items()}
    return {name_in(schema) if "$ref" in schema else schema.get("type"): schema}


def resolved(document, schema):
    while "$ref" in schema:
        _, _, section, name = schema["$ref"].split("/")
        schema = document["components"][section][name]
    return schema


def name_in(schema):
    return schema["$ref"].rpartition("/")[2]


def missing(old, new):
    return [key for key in old if key not in new]


if __name__ == "__main__":
    found = breaking_changes(*(json.loads(Path(name).read_bytes()) for name in sys.argv[1:3]))
    print("\n".join(found) or "Nothing breaks.")
    sys.exit(bool(found))
