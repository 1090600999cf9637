"""The names that a ruleset's types have in the API. Each starts with the ruleset's id, to keep rulesets apart."""

import re
from collections.abc import Iterable, Iterator

from msgspec import inspect

from events.messages import Command, Event, type_of
from service.rules.ruleset import AnyRuleset

OUR_PACKAGES = ("api", "events", "projections", "service")


def pascal(words: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in re.split(r"[._ -]", words))


def prefixed(ruleset: str, name: str) -> str:
    # A class may already start with its ruleset's name, or with the last word of it.
    return pascal(ruleset) + re.sub(f"^({pascal(ruleset)}|{pascal(ruleset.split('_')[-1])})(?=[A-Z])", "", name)


def packaged_types(ruleset: AnyRuleset) -> dict[type, str]:
    """Each struct and enum that clients meet in this ruleset and that is defined outside Chronicler, with its name."""
    projection = ruleset.projection
    roots = [*ruleset.rule_for, *ruleset.events, projection.view_type, ruleset.preview_type]
    roots += [type(projection.blank.settings), type(ruleset.starter_content)]
    found = classes_in(roots)
    return {kind: _name(ruleset, kind) for kind in found if kind.__module__.partition(".")[0] not in OUR_PACKAGES}


def classes_in(roots: Iterable[type]) -> list[type]:
    """These structs, and every struct and enum that they hold at any depth."""
    found: dict[type, None] = {}
    waiting = list(inspect.multi_type_info(roots))
    while waiting:
        kind = waiting.pop()
        if isinstance(kind, inspect.StructType | inspect.EnumType):
            if kind.cls in found:
                continue
            found[kind.cls] = None
        waiting += _parts(kind)
    return list(found)


def _name(ruleset: AnyRuleset, kind: type) -> str:
    if issubclass(kind, Command | Event):
        return pascal(type_of(kind))
    if kind is ruleset.projection.view_type:
        return pascal(f"{ruleset.id}.state")
    return prefixed(ruleset.id, kind.__name__)


def _parts(kind: inspect.Type) -> Iterator[inspect.Type]:
    match kind:
        case inspect.Metadata():
            yield kind.type
        case inspect.UnionType():
            yield from kind.types
        case inspect.StructType():
            yield from (field.type for field in kind.fields)
        case inspect.CollectionType():
            yield kind.item_type
        case inspect.TupleType():
            yield from kind.item_types
        case inspect.DictType():
            yield from (kind.key_type, kind.value_type)
