"""Reading a client's JSON strictly, and saying what is wrong with it in terms that they can act on."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect

from events.refusals import Malformed, Unreadable

T = TypeVar("T")

MAX_NESTING = 32
BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def parse(body: bytes) -> object:
    """JSON that is safe to go further: UTF-8, of bounded depth, and free of NUL, which Postgres refuses."""
    try:
        value = msgspec.json.decode(body.removeprefix(BYTE_ORDER_MARK))
    except RecursionError:
        raise _too_deep() from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Unreadable("not_json", f"The body is not UTF-8 JSON: {error}.") from None
    if b"\\u0000" in body or body.count(b"[") + body.count(b"{") > MAX_NESTING:
        _look_through(value, [])
    return value


def _look_through(value: object, steps: list[str | int]) -> None:
    """`steps` lead to `value`. They are joined only on a fault, since a key may be long and an array large."""
    if isinstance(value, str):
        if "\0" in value:
            field = "".join(f"[{step}]" if isinstance(step, int) else f".{step[:200]}" for step in steps)
            field = field.removeprefix(".")
            raise Malformed("invalid_field", f"`{field}` holds a NUL character.", field=field)
    elif isinstance(value, (dict, list)):
        if len(steps) >= MAX_NESTING:
            raise _too_deep()
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(step, str):
                _look_through(step, steps)
            if isinstance(item, (str, dict, list)):
                steps.append(step)
                _look_through(item, steps)
                steps.pop()


def _too_deep() -> Malformed:
    return Malformed("too_deep", f"JSON may nest at most {MAX_NESTING} deep.")


def shape(value: object, kind: type[T], within: str = "", hook: Callable[[type, Any], object] | None = None) -> T:
    """`value` as a `kind`, or a refusal that names the field. `within` is the field that holds `value`, if any."""
    try:
        return msgspec.convert(value, kind, str_keys=True, dec_hook=hook)
    except msgspec.ValidationError as error:
        if (tidied := _with_plain_kinds(value)) != value:
            return shape(tidied, kind, within, hook)
        raise _explain(str(error), value, _describe(cast("Any", kind)), within) from None


def _with_plain_kinds(value: object) -> object:
    """A `kind` is a fixed word like any other, but where it tags a union msgspec matches it to the letter."""
    if isinstance(value, list):
        return [_with_plain_kinds(item) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        key: item.strip().casefold() if key == "kind" and isinstance(item, str) else _with_plain_kinds(item)
        for key, item in value.items()
    }


def nearest(word: str, known: Iterable[str]) -> str | None:
    candidates = list(known)
    # A command's prefix is the easiest part to forget, and the hardest for a similarity score to forgive.
    unprefixed = [candidate for candidate in candidates if candidate.endswith(f".{word}")]
    return next(iter(unprefixed or get_close_matches(word[:200].casefold(), candidates, n=1, cutoff=0.5)), None)


_describe = cache(inspect.type_info)


def _explain(message: str, value: object, kind: inspect.Type, within: str) -> Malformed:
    located = re.fullmatch(r"(.*) - at (?:`key` in )?`\$\.?([^`]*)`", message, re.DOTALL)
    problem, path = located.groups() if located else (message, "")
    field = _join(within, path)
    code, word = "invalid_field", None
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        code, word = "unknown_field", found[1][:200]
        field = _join(field, word)
        detail = f"There is no field `{field}`."
    elif found := re.fullmatch(r"Object missing required field `(.*)`", problem):
        code, field = "missing_field", _join(field, found[1])
        detail = f"`{field}` is required."
    elif found := re.fullmatch(r"Invalid (?:enum )?value ['\"](.*)['\"]", problem, re.DOTALL):
        word = found[1][:200]
        detail = f"`{field}` cannot be {word!r}."
    else:
        detail = f"`{field}`: {_plainly(problem)}." if field else f"{_plainly(problem)}."
    if word is None:
        return Malformed(code, detail, field=field)
    known = _known_at(kind, value, re.findall(r"\[[^\]]*\]|[^.\[]+", path), fields=code == "unknown_field")
    if closest := nearest(word, known):
        return Malformed(code, f"{detail} Did you mean `{closest}`?", field=field, nearest=closest)
    listed = f" Known: {', '.join(known)}." if 0 < len(known) <= 20 else ""
    return Malformed(code, detail + listed, field=field)


def _plainly(problem: str) -> str:
    if "a-z0-9" in problem:
        return "an id is up to 64 lower-case letters, digits, `_` and `-`, starting with a letter or digit"
    return "it cannot be blank" if "regex" in problem and "\\S" in problem else problem.removesuffix(".")


def _known_at(kind: inspect.Type, value: object, steps: list[str], *, fields: bool) -> list[str]:
    """The field names, or else the fixed words, that would have been understood at the end of `steps`."""
    match kind:
        case inspect.Metadata():
            return _known_at(kind.type, value, steps, fields=fields)
        case inspect.UnionType():
            tag = value.get("type") if isinstance(value, dict) else None
            tagged = [one for one in kind.types if isinstance(one, inspect.StructType) and one.tag and one.tag == tag]
            return [word for one in tagged or kind.types for word in _known_at(one, value, steps, fields=fields)]
        case inspect.StructType() if not steps:
            return [field.encode_name for field in kind.fields] if fields else []
        case inspect.StructType() if steps == [kind.tag_field]:
            return [str(kind.tag)]
        case inspect.StructType():
            inner = value.get(steps[0]) if isinstance(value, dict) else None
            named = [field.type for field in kind.fields if field.encode_name == steps[0]]
            return _known_at(named[0], inner, steps[1:], fields=fields) if named else []
        case inspect.DictType():
            return _known_at(kind.value_type if steps else kind.key_type, None, steps[1:], fields=fields)
        case inspect.CollectionType() if steps:
            return _known_at(kind.item_type, None, steps[1:], fields=fields)
        case inspect.EnumType():
            return [str(member.value) for member in kind.cls]
        case inspect.LiteralType():
            return [str(word) for word in kind.values]
    return []


def _join(outer: str, inner: str) -> str:
    return f"{outer}.{inner}" if outer and inner and not inner.startswith("[") else outer + inner
