"""JSON Schema for our types.

msgspec's own generator describes a struct one way. We need two: as input, a field with a default may be left out,
bounds apply and unknown fields are refused; in an answer, every field is there and later releases may add more.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from types import UnionType
from typing import Any, TypeAlias, Union, get_args, get_origin

import msgspec
from msgspec import NODEFAULT, Struct, inspect

from api.openapi.names import input_name_of, name_of, prose
from events.messages import Command

Schema: TypeAlias = dict[str, Any]
# Given a type and the field that holds it, if any: a schema to use in its place, or None.
StandIn = Callable[[inspect.Type, type | None, str | None], Schema | None]

NULL: Schema = {"type": "null"}
SCALARS: dict[type[inspect.Type], Schema] = {
    inspect.AnyType: {},
    inspect.RawType: {},
    inspect.NoneType: NULL,
    inspect.BoolType: {"type": "boolean"},
    inspect.IntType: {"type": "integer"},
    inspect.FloatType: {"type": "number"},
    inspect.StrType: {"type": "string"},
    inspect.BytesType: {"type": "string", "contentEncoding": "base64"},
    inspect.DateTimeType: {"type": "string", "format": "date-time"},
    inspect.DateType: {"type": "string", "format": "date"},
}
NUMBER_BOUNDS = {"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum", "lt": "exclusiveMaximum"}
BOUNDS = {
    "integer": NUMBER_BOUNDS,
    "number": NUMBER_BOUNDS,
    "string": {"min_length": "minLength", "max_length": "maxLength", "pattern": "pattern"},
    "array": {"min_length": "minItems", "max_length": "maxItems"},
    "object": {"min_length": "minProperties", "max_length": "maxProperties"},
}


class Schemas:
    """Describes types, and gathers in `named` the schemas that the descriptions refer to."""

    def __init__(self, prefix: str, stand_in: StandIn, names: Mapping[type, str]) -> None:
        self.named: dict[str, Schema] = {}
        self._prefix = prefix
        self._stand_in = stand_in
        self._names = names
        self._sources: dict[str, object] = {}

    def of(self, annotation: object, *, given: bool = False) -> Schema:
        """`given` asks for what a client may send, not for what it is answered."""
        if get_origin(annotation) in (Union, UnionType):
            # msgspec inspects only unions that it could decode; an answer may be any union.
            return self.union([self.of(member, given=given) for member in get_args(annotation)])
        return self.describe(inspect.type_info(annotation), given)

    def all_of(self, kinds: Iterable[type], *, given: bool = False) -> list[Schema]:
        return [self.describe(kind, given) for kind in inspect.multi_type_info(list(kinds))]

    def define(self, name: str, build: Callable[[], Schema], source: object = None) -> Schema:
        if name not in self._sources:
            self._sources[name] = source
            self.named[name] = build()
        elif self._sources[name] != source:
            raise ValueError(f"{source} and {self._sources[name]} would both be the schema {name}. Rename one.")
        return {"$ref": self._prefix + name}

    def resolve(self, schema: Schema) -> Schema:
        return self.named.get(schema["$ref"].removeprefix(self._prefix), {}) if "$ref" in schema else schema

    def union(self, members: Sequence[Schema]) -> Schema:
        flat = [one for member in members for one in (member["anyOf"] if set(member) == {"anyOf"} else [member])]
        distinct = [member for index, member in enumerate(flat) if member not in flat[:index]]
        return distinct[0] if len(distinct) == 1 else {"anyOf": distinct}

    def tagged(self, field: str, members: Mapping[str, Schema]) -> Schema:
        mapping = {tag: member["$ref"] for tag, member in members.items()}
        return {"oneOf": list(members.values()), "discriminator": {"propertyName": field, "mapping": mapping}}

    def describe(self, kind: inspect.Type, given: bool, owner: type | None = None, field: str | None = None) -> Schema:
        if (other := self._stand_in(kind, owner, field)) is not None:
            return other
        match kind:
            case inspect.Metadata():
                return self.describe(kind.type, given, owner, field) | (kind.extra_json_schema or {})
            case inspect.UnionType():
                return self._either(kind.types, given, owner, field)
            case inspect.StructType():
                return self._struct(kind, given)
            case inspect.EnumType():
                return self.define(self._names.get(kind.cls) or name_of(kind.cls), lambda: _words(kind.cls), kind.cls)
            case inspect.LiteralType():
                return _literal(kind.values)
            case inspect.CollectionType():
                schema: Schema = {"type": "array", "items": self.describe(kind.item_type, given, owner, field)}
            case inspect.TupleType():
                items, size = [self.describe(item, given) for item in kind.item_types], len(kind.item_types)
                schema = {"type": "array", "items": self.union(items), "minItems": size, "maxItems": size}
            case inspect.DictType():
                schema = self._mapping(kind, given)
            case inspect.CustomType() if kind.cls is object:
                return {}
            case _ if type(kind) in SCALARS:
                schema = dict(SCALARS[type(kind)])
            case _:
                place = f"{owner.__name__}.{field}" if owner else "a field"
                raise TypeError(f"Give {place} a type made of records, words, numbers and text, not {kind}.")
        return schema | _bounds(kind, schema) if given else schema

    def _either(self, kinds: Sequence[inspect.Type], given: bool, owner: type | None, field: str | None) -> Schema:
        structs = [kind for kind in kinds if isinstance(kind, inspect.StructType) and kind.tag_field]
        if len(structs) < 2:
            return self.union([self.describe(kind, given, owner, field) for kind in kinds])
        tagged = self.tagged(str(structs[0].tag_field), {str(one.tag): self._struct(one, given) for one in structs})
        rest = [kind for kind in kinds if not any(kind is struct for struct in structs)]
        return self.union([tagged, *(self.describe(kind, given, owner, field) for kind in rest)])

    def _mapping(self, kind: inspect.DictType, given: bool) -> Schema:
        values, key = self.describe(kind.value_type, given), bare(kind.key_type)
        keys = self.resolve(self.describe(key, given))
        if "enum" in keys:
            # Spelt out, the keys become fields of a generated type.
            fields = dict.fromkeys(map(str, keys["enum"]), values)
            return {"type": "object", "properties": fields} | ({"additionalProperties": False} if given else {})
        if isinstance(key, inspect.IntType):
            keys = {"type": "string", "pattern": "^-?[0-9]+$"}
        schema = {"type": "object", "additionalProperties": values or True}
        return schema if keys == {"type": "string"} else schema | {"propertyNames": keys}

    def _struct(self, kind: inspect.StructType, given: bool) -> Schema:
        # A command in an answer has the schema of one that is sent, so that a client can send it back as it is.
        given = given or issubclass(kind.cls, Command)
        return self.define(self.name_for(kind.cls, given), lambda: self.fields(kind, given), (kind.cls, given))

    def name_for(self, kind: type[Struct], given: bool) -> str:
        known = self._names.get(kind)
        return input_name_of(kind, known) if given else known or name_of(kind)

    def fields(self, kind: inspect.StructType, given: bool) -> Schema:
        properties = {kind.tag_field: _literal([kind.tag])} if kind.tag_field else {}
        required = list(properties)
        for field in kind.fields:
            schema = self.describe(field.type, given, kind.cls, field.name)
            default = field.default if field.default_factory is NODEFAULT else field.default_factory()
            if given and default is not NODEFAULT:
                schema = schema | {"default": msgspec.json.decode(msgspec.json.encode(default))}
            properties[field.encode_name] = _with_description_on_top(schema)
            always_written = default is not NODEFAULT and not kind.cls.__struct_config__.omit_defaults
            if field.required or (always_written and not given and not _is_added(field.type)):
                required.append(field.encode_name)
        closed = {"additionalProperties": False} if given and kind.forbid_unknown_fields else {}
        return {"type": "object", **_description(kind.cls), "properties": properties, "required": required, **closed}


def _is_added(kind: inspect.Type) -> bool:
    return isinstance(kind, inspect.Metadata) and "added" in (kind.extra or {})


def bare(kind: inspect.Type) -> inspect.Type:
    return bare(kind.type) if isinstance(kind, inspect.Metadata) else kind


def struct_type(kind: type[Struct]) -> inspect.StructType:
    described = inspect.type_info(kind)
    assert isinstance(described, inspect.StructType)
    return described


def _bounds(kind: inspect.Type, schema: Schema) -> Schema:
    keywords = BOUNDS.get(schema.get("type", ""), {})
    bounds = {keyword: value for name, keyword in keywords.items() if (value := getattr(kind, name, None)) is not None}
    if "pattern" in bounds:
        # Only Python's `$` needs this lookahead, and the regular expressions of Go and Rust refuse it.
        bounds["pattern"] = bounds["pattern"].removesuffix(r"(?!\n)")
    return bounds


def _literal(values: Sequence[object]) -> Schema:
    kind = {"type": "integer" if isinstance(values[0], int) else "string"}
    return kind | ({"const": values[0]} if len(values) == 1 else {"enum": list(values)})


def _words(kind: type[Enum]) -> Schema:
    values = [member.value for member in kind]
    return {"type": _literal(values)["type"], **_description(kind), "enum": values}


def _description(kind: type) -> Schema:
    return {"description": text} if (text := prose(vars(kind).get("__doc__"))) else {}


def _with_description_on_top(schema: Schema) -> Schema:
    """In `Described | None` the description is the field's, and tools look for it there."""
    members = schema.get("anyOf", [])
    if "description" in schema or len(members) != 2 or members[1] != NULL or "description" not in members[0]:
        return schema
    inner = dict(members[0])
    return {"description": inner.pop("description")} | schema | {"anyOf": [inner, NULL]}
