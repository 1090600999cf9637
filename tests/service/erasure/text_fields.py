"""Every place in a command where a client can write words of their own, read from the command's type."""

from functools import partial

from msgspec import inspect

KEY = "<key>"
ID_PATTERN = "^[a-z0-9][a-z0-9_-]"


def text_fields(command):
    """For each dotted path, the ways to put words there: `plant(command as JSON, words)` gives another command."""
    found = {}
    for path, plant in _places(inspect.type_info(command)):
        found.setdefault(".".join(path), []).append(plant)
    return found


def _places(kind):
    match kind:
        case inspect.Metadata():
            yield from _places(kind.type)
        case inspect.UnionType():
            for one in kind.types:
                yield from _places(one)
        case inspect.StrType() | inspect.AnyType():
            if not (getattr(kind, "pattern", None) or "").startswith(ID_PATTERN):
                yield (), lambda _, words: words
        case inspect.StructType():
            for field in kind.fields:
                for path, plant in _places(field.type):
                    yield (field.encode_name, *path), partial(_in_field, kind, field.encode_name, plant)
        case inspect.DictType():
            for _ in _places(kind.key_type):
                yield (KEY,), partial(_in_key, kind)
            for path, plant in _places(kind.value_type):
                yield ("*", *path), partial(_in_entry, plant)
        case inspect.CollectionType():
            for path, plant in _places(kind.item_type):
                yield path, partial(_in_item, plant)
        case inspect.TupleType():
            assert not any(list(_places(one)) for one in kind.item_types), f"Nothing here plants words in {kind}"


def _in_field(kind, name, plant, old, words):
    fits = isinstance(old, dict) and old.get(kind.tag_field) == kind.tag
    record = old if fits else _least(kind)
    return record | {name: plant(record.get(name), words)}


def _in_key(kind, old, words):
    (_, value), *rest = (old or {"": _least(kind.value_type)}).items()
    return {words: value, **dict(rest)}


def _in_entry(plant, old, words):
    (key, value), *rest = (old or {"one": None}).items()
    return {key: plant(value, words), **dict(rest)}


def _in_item(plant, old, words):
    first, *rest = old if old and isinstance(old, list) else [None]
    return [plant(first, words), *rest]


def _least(kind):
    """A value with only what its type requires."""
    match kind:
        case inspect.Metadata():
            return _least(kind.type)
        case inspect.UnionType():
            return _least(kind.types[0])
        case inspect.StructType():
            tag = {kind.tag_field: kind.tag} if kind.tag else {}
            return tag | {field.encode_name: _least(field.type) for field in kind.fields if field.required}
        case inspect.CollectionType():
            return [_least(kind.item_type)] * (kind.min_length or 0)
        case inspect.DictType():
            return {}
        case inspect.EnumType():
            return next(iter(kind.cls)).value
        case inspect.LiteralType():
            return kind.values[0]
        case inspect.IntType():
            return kind.ge or 1
        case inspect.BoolType():
            return False
    return "plain"
