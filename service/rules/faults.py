"""What can be found wrong with a ruleset before a game is played, each in words that say what to change."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import inspect
from msgspec.structs import fields

from events.codec import encode
from events.common import Content
from events.messages import Command, Event, type_of
from projections.table import Table
from projections.views import ANY_GM, SPECTATOR, View
from service.rules.field_faults import mistyped_fields
from service.rules.ruleset import AnyRuleset, Ruleset
from service.rules.type_names import packaged_types

ID = re.compile(r"[a-z][a-z0-9_-]{0,63}")
CODE = re.compile(r"[a-z][a-z0-9_]*")
STATUSES = (403, 404, 409, 422)


class UnsoundRuleset(Exception):
    pass


def require_sound(ruleset: object) -> None:
    if not isinstance(ruleset, Ruleset):
        raise UnsoundRuleset(f"The entry point names a {type(ruleset).__name__}. Name a `Ruleset`: `my_game:RULESET`.")
    # Each check takes for granted what those before it found sound.
    for check in (_basics, _messages, _sheets, _content, _refusals, _names, _first_state, mistyped_fields):
        if faults := list(check(ruleset)):
            raise UnsoundRuleset(" ".join(faults))


def _basics(ruleset: AnyRuleset) -> Iterator[str]:
    projection = ruleset.projection
    if not (isinstance(ruleset.id, str) and ID.fullmatch(ruleset.id)):
        yield f"Change the id {ruleset.id!r}: it is up to 64 of a-z, 0-9, _ and -, and starts with a letter."
    if not all(isinstance(words, str) for words in (ruleset.name, ruleset.summary)) or not ruleset.name.strip():
        yield "Give the ruleset's `name` and `summary` as text."
    for name, version in (("version", ruleset.version), ("fold_version", projection.fold_version)):
        if not (isinstance(version, int) and 1 <= version <= 10_000):
            yield f"Make `{name}` a whole number from 1 to 10,000, not {version!r}."
    if not isinstance(projection.blank, Table):
        yield "Make `blank` an instance of your state, which extends `Table`."
    if not _extends(projection.view_type, View) or projection.view_type is View:
        yield "Make `view_type` a class of your own that extends `View`."


def _messages(ruleset: AnyRuleset) -> Iterator[str]:
    commands = [rule.command for rule in ruleset.rules]
    for base, kinds in ((Command, commands), (Event, ruleset.events)):
        strangers = [kind for kind in kinds if not _extends(kind, base)]
        yield from (f"Make {kind!r} a class that extends `{base.__name__}`." for kind in strangers)
        if strangers:
            return
        for tag, uses in Counter(map(type_of, kinds)).items():
            if not re.fullmatch(rf"{ruleset.id}\.\w[\w.]*", tag, re.ASCII):
                name = re.sub(r"\W", "_", tag.rpartition(".")[2].lower())
                yield f'Change the tag "{tag}" to start with the ruleset\'s id: tag="{ruleset.id}.{name}".'
            if uses > 1:
                yield f'The tag "{tag}" is listed {uses} times. Give each {base.__name__.lower()} its own, once.'


def _sheets(ruleset: AnyRuleset) -> Iterator[str]:
    view = ruleset.projection.view_type
    sheets = next((_bare(inspect.type_info(one.type)) for one in fields(view) if one.name == "sheets"), None)
    if not isinstance(sheets, inspect.DictType):
        yield f"Give {view.__name__} the field `sheets: dict[str, YourSheet]`."
        return
    sheet = _bare(sheets.value_type)
    for kind in sheet.types if isinstance(sheet, inspect.UnionType) else (sheet,):
        if not (isinstance(kind, inspect.StructType) and {"id", "name"} <= {one.name for one in kind.fields}):
            yield f"Each of {view.__name__}'s `sheets` needs an `id` and a `name`. Extend `Sheet`."


def _content(ruleset: AnyRuleset) -> Iterator[str]:
    kind = type(ruleset.projection.blank.content)
    if not (issubclass(kind, Content) and type(ruleset.starter_content) is kind):
        yield f"Make `starter_content` and `blank.content` the same kind of `Content`. The latter is a {kind.__name__}."
        return
    for field in fields(kind):
        if not isinstance(_bare(inspect.type_info(field.type)), inspect.DictType):
            yield f"Make {kind.__name__}.{field.name} a mapping from id to entry: `dict[Id, YourEntry] = {{}}`."
    for name in sorted(ruleset.projection.secret_content - set(kind.__struct_fields__)):
        yield f"`secret_content` names `{name}`, which is no field of {kind.__name__}. Correct the name."


def _refusals(ruleset: AnyRuleset) -> Iterator[str]:
    for status, codes in ruleset.refusals.items():
        if status not in STATUSES:
            yield f'Declare `refusals` by status, one of {STATUSES}: {{409: {{"code": "Meaning."}}}}. Found {status!r}.'
            continue
        for code, meaning in codes.items():
            if not (CODE.fullmatch(code) and isinstance(meaning, str) and meaning.strip()):
                yield f"Spell the refusal {code!r} in a-z, 0-9 and _, and say what it means."


def _names(ruleset: AnyRuleset) -> Iterator[str]:
    first: dict[str, type] = {}
    for kind, name in packaged_types(ruleset).items():
        if (other := first.setdefault(name, kind)) is not kind:
            yield (
                f"The classes {other.__name__} and {kind.__name__} would both be the schema {name}."
                " Rename one; a command or event is named after its tag."
            )


def _first_state(ruleset: AnyRuleset) -> Iterator[str]:
    projection = ruleset.projection
    try:
        ruleset.codec.read(encode(projection.blank), type(projection.blank))
    except (TypeError, ValueError) as error:
        yield f"Make the state, commands and events of types that msgspec can store and read back: {error}."
    for viewer in (ANY_GM, SPECTATOR):
        if not isinstance(shown := projection.view(projection.blank, viewer), projection.view_type):
            yield f"Make `view` return a {projection.view_type.__name__}, not a {type(shown).__name__}."
            return


def _extends(kind: object, base: type) -> bool:
    return isinstance(kind, type) and issubclass(kind, base)


def _bare(kind: inspect.Type) -> inspect.Type:
    return _bare(kind.type) if isinstance(kind, inspect.Metadata) else kind
