"""The strings in a command or in events, read as plain JSON so that no field need be known."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import msgspec

from events.codec import encode

Json = Any
Path = tuple[str | int, ...]


class Unlike(Exception):
    """Two values differ in more than their strings."""


class Difference(NamedTuple):
    # None if it is in a key, which is always an id.
    path: Path | None
    old: str
    new: str


def as_json(value: object) -> Json:
    return msgspec.json.decode(encode(value))


def strings_in(value: Json, path: Path = ()) -> Iterator[tuple[Path, str]]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from strings_in(item, (*path, step))


def rewritten(value: Json, strings: Mapping[Path, str]) -> Json:
    """A copy with these strings at these paths."""
    copy = as_json(value)
    for (*steps, last), string in strings.items():
        holder = copy
        for step in steps:
            holder = holder[step]
        holder[last] = string
    return copy


def differences(old: Json, new: Json, path: Path = (), *, numbers_count: bool = True) -> Iterator[Difference]:
    """Each string that differs between two values of one shape. Raises `Unlike` if anything else differs."""
    if old == new or (not numbers_count and isinstance(old, int) and isinstance(new, int)):
        return
    if isinstance(old, str) and isinstance(new, str):
        yield Difference(path, old, new)
    elif type(old) is not type(new) or not isinstance(old, dict | list) or len(old) != len(new):
        raise Unlike
    elif isinstance(old, list):
        for place, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(pair[0], pair[1], (*path, place), numbers_count=numbers_count)
    else:
        for key, other in zip(old, new, strict=True):
            if key != other:
                yield Difference(None, key, other)
            yield from differences(old[key], new[other], (*path, key), numbers_count=numbers_count)
