"""Nothing checks a default as it is used. One of the wrong type is one thing in play and another once it is stored."""

from collections.abc import Iterator
from enum import Enum
from typing import Any

from msgspec import NODEFAULT, UNSET, Struct, inspect
from msgspec.structs import FieldInfo, astuple, fields

from events.codec import encode
from events.words import Visibility
from service.rules.ruleset import AnyRuleset
from service.rules.type_names import classes_in


def mistyped_fields(ruleset: AnyRuleset) -> Iterator[str]:
    projection = ruleset.projection
    yield from filter(None, map(_visibility_fault, ruleset.rule_for))
    roots = [*ruleset.rule_for, *ruleset.events, *ruleset.upcasts, type(projection.blank)]
    for kind in classes_in([*roots, projection.view_type, ruleset.preview_type]):
        for field in fields(kind) if issubclass(kind, Struct) else ():
            if not field.required and (mend := _mend(ruleset, _default_of(field), field.type)):
                yield f"The default of {kind.__name__}.{field.name} {mend}"
    for field in fields(projection.blank):
        value = getattr(projection.blank, field.name)
        if not _alike(value, _default_of(field)) and (mend := _mend(ruleset, value, field.type)):
            yield f"The value of blank.{field.name} {mend}"


def _visibility_fault(command: Any) -> str | None:
    for field in fields(command):
        if field.name == "visibility":
            kind = inspect.type_info(field.type)
            if (kind.type if isinstance(kind, inspect.Metadata) else kind) != inspect.EnumType(Visibility):
                return (
                    f"{command.__name__}.visibility says who sees the act. Rename it, or declare it as"
                    " `visibility: kit.Visibility = kit.Visibility.PUBLIC`."
                )
    return None


def _default_of(field: FieldInfo) -> object:
    return field.default if field.default_factory is NODEFAULT else field.default_factory()


def _mend(ruleset: AnyRuleset, value: object, kind: Any) -> str | None:
    if value is UNSET:
        return None
    try:
        read = ruleset.codec.read(encode(value), kind)
    except (TypeError, ValueError) as error:
        return f"is {value!r}, which its type does not allow: {error}. Change one or the other."
    if _alike(value, read):
        return None
    meant = f"{type(read).__name__}.{read.name}" if isinstance(read, Enum) else repr(read)
    return f"is {value!r}, which is not of its type. Write `{meant}`."


def _alike(one: Any, other: Any) -> bool:
    """Equal, and of the same types throughout: a word equals its enum, but is not it."""
    if type(one) is not type(other) or one != other:
        return False
    if isinstance(one, Struct):
        return _alike(astuple(one), astuple(other))
    if isinstance(one, dict):
        return _alike([*one.items()], [*other.items()])
    if isinstance(one, set | frozenset):
        return {(type(item), item) for item in one} == {(type(item), item) for item in other}
    return all(map(_alike, one, other)) if isinstance(one, list | tuple) else True
