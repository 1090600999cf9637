"""The place in a client's JSON where a fault is: the keys that lead to it, and the words that would be known there."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, Literal

from msgspec import inspect

# How msgspec writes a step into a mapping, whatever the key.
ANY_KEY = "[...]"

Step = str | int


def steps_in(path: str) -> list[Step]:
    return [int(index) if index else name for index, name in re.findall(r"\[([0-9]{1,9})\]|(\[\.{3}\]|[^.\[]+)", path)]


def written(steps: Iterable[Step]) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step[:200]}" for step in steps).removeprefix(".")


def with_keys(value: Any, steps: Sequence[Step], fails: Callable[[Any], bool]) -> list[Step]:
    """`steps` with each `ANY_KEY` named. `fails` says whether another value has the very same fault as `value`."""
    if ANY_KEY not in steps or not isinstance(value, dict | list):
        return [*steps]
    step = steps[0]
    if step == ANY_KEY and isinstance(value, dict) and value:
        # Entries are read in order, so the one at fault ends the shortest run of them that has the fault.
        whole = value
        count = bisect_left(range(len(whole)), True, 1, key=lambda count: fails(dict(islice(whole.items(), count))))
        value = dict(islice(whole.items(), count))
        step = next(reversed(value))
    if (inner := _at(value, step)) is None:
        return [step, *steps[1:]]

    def fails_with(other: Any) -> bool:
        changed = value.copy()
        changed[step] = other
        return fails(changed)

    return [step, *with_keys(inner, steps[1:], fails_with)]


def known_at(
    kind: inspect.Type, value: object, steps: Sequence[Step], *, fields: bool | Literal["missing"]
) -> list[str]:
    """The field names, or else the fixed words, that would have been understood at the end of `steps`.

    With `fields="missing"`, only the required fields that `value` lacks there.
    """
    inner = _at(value, steps[0]) if steps else None
    match kind:
        case inspect.Metadata():
            return known_at(kind.type, value, steps, fields=fields)
        case inspect.UnionType():
            tagged = [one for one in kind.types if _is_tagged_as(one, value)]
            return [word for one in tagged or kind.types for word in known_at(one, value, steps, fields=fields)]
        case inspect.StructType() if not steps and fields == "missing":
            return [one.encode_name for one in kind.fields if one.required and _at(value, one.encode_name) is None]
        case inspect.StructType() if not steps:
            return [field.encode_name for field in kind.fields] if fields else []
        case inspect.StructType() if steps == [kind.tag_field]:
            return [str(kind.tag)]
        case inspect.StructType():
            named = [field.type for field in kind.fields if field.encode_name == steps[0]]
            return known_at(named[0], inner, steps[1:], fields=fields) if named else []
        case inspect.DictType():
            return known_at(kind.value_type if steps else kind.key_type, inner, steps[1:], fields=fields)
        case inspect.CollectionType() if steps:
            return known_at(kind.item_type, inner, steps[1:], fields=fields)
        case inspect.EnumType():
            return [str(member.value) for member in kind.cls]
        case inspect.LiteralType():
            return [str(word) for word in kind.values]
    return []


def _is_tagged_as(kind: inspect.Type, value: object) -> bool:
    return isinstance(kind, inspect.StructType) and bool(kind.tag) and _at(value, str(kind.tag_field)) == kind.tag


def _at(value: object, step: Step) -> object:
    if isinstance(value, list):
        return value[step] if isinstance(step, int) and step < len(value) else None
    return value.get(step) if isinstance(value, dict) else None
