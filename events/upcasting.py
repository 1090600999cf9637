"""Stored acts are never rewritten, so a retired command or event becomes its present form as it is read."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from events.messages import Command, Event

T = TypeVar("T")

Upcasts = Mapping[type, Callable[[Any], Command | Event]]


def upcast(value: T, upcasts: Upcasts) -> T:
    """`value` with every retired message in it replaced, even where a reveal or a ruling quotes one."""
    if isinstance(value, tuple):
        return cast("T", tuple([upcast(item, upcasts) for item in value]))
    if type(value) in upcasts:
        return cast("T", upcast(upcasts[type(value)](value), upcasts))
    if isinstance(value, Struct):
        return replace(value, **{name: upcast(field, upcasts) for name, field in asdict(value).items()})
    return value
