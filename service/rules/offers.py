"""What a member might do now. A ruleset offers freely: the referee lists only what `admit` lets through."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice, product
from typing import Any, NamedTuple

from msgspec import inspect

from events.messages import Command, type_of
from projections.projection import AnyProjection
from projections.views import Input

MOST_OF_ONE_KIND = 50


class Offer(NamedTuple):
    """A command as a button. With `input`, the command holds any allowed value in that field, to be replaced."""

    label: str
    command: Command
    input: Input | None = None


def plain_offers(
    projection: AnyProjection, kinds: Sequence[type[Command]], sheets: Mapping[str, Any], character: str | None
) -> Iterator[Offer]:
    """Every way to fill in what each command requires from characters, fixed words and at most one input."""
    for kind in kinds:
        fields = _required(kind)
        actor = projection.character_fields[0] if projection.character_fields else None
        if (actor in fields) != (character is not None):
            continue
        choices: dict[str, dict[Any, str]] = {}
        inputs: list[Input] = []
        for name, described in fields.items():
            if name == actor:
                choices[name] = {character: ""}
            elif name in projection.character_fields and isinstance(described, inspect.StrType):
                choices[name] = {id_: sheet.name for id_, sheet in sheets.items() if id_ != character}
            elif words := _words(described):
                choices[name] = words
            elif isinstance(described, inspect.StrType | inspect.IntType):
                is_text = isinstance(described, inspect.StrType)
                inputs.append(Input(name, _spoken(name), "text" if is_text else "number"))
                choices[name] = {"x" if is_text else max(1, getattr(described, "ge", None) or 0): ""}
        if len(choices) < len(fields) or len(inputs) > 1:
            continue
        for values in islice(product(*choices.values()), MOST_OF_ONE_KIND):
            given = dict(zip(choices, values, strict=True))
            details = ", ".join(filter(None, (choices[name][value] for name, value in given.items())))
            label = _spoken(type_of(kind).rpartition(".")[2]) + (details and f": {details}")
            yield Offer(label, kind(**given), next(iter(inputs), None))


@cache
def _required(kind: Any) -> dict[str, inspect.Type]:
    described = inspect.type_info(kind)
    assert isinstance(described, inspect.StructType)
    required = {field.name: field.type for field in described.fields if field.required}
    return {name: one.type if isinstance(one, inspect.Metadata) else one for name, one in required.items()}


def _words(described: inspect.Type) -> dict[Any, str]:
    if isinstance(described, inspect.EnumType):
        return {word: _spoken(str(word.value)) for word in described.cls}
    if isinstance(described, inspect.LiteralType):
        return {word: _spoken(str(word)) for word in described.values}
    return {True: "Yes", False: "No"} if isinstance(described, inspect.BoolType) else {}


def _spoken(name: str) -> str:
    return name.replace("_", " ").capitalize()
