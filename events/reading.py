"""Reading a client's JSON strictly, and saying what is wrong with it in terms that they can act on."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect

from events.demands import demand_in
from events.places import known_at, steps_in, with_keys, written
from events.refusals import Malformed, Unreadable

T = TypeVar("T")

MAX_NESTING = 32
# Enough for the fields of any command.
MOST_LISTED = 40
BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def parse(body: bytes) -> object:
    """JSON that is safe to go further: UTF-8, of bounded depth, and free of NUL, which Postgres refuses."""
    try:
        value = msgspec.json.decode(body.removeprefix(BYTE_ORDER_MARK))
    except RecursionError:
        raise _too_deep() from None
    except msgspec.ValidationError:
        raise Unreadable("not_json", "The body holds a number that is too large to read.") from None
    except UnicodeDecodeError:
        raise Unreadable("not_json", "The body is not UTF-8 JSON: some of its text is in another encoding.") from None
    except msgspec.DecodeError as error:
        raise Unreadable("not_json", f"The body is not UTF-8 JSON: {error}.") from None
    if b"\\u0000" in body or body.count(b"[") + body.count(b"{") > MAX_NESTING:
        _look_through(value, [])
    return value


def _look_through(value: object, steps: list[str | int]) -> None:
    """`steps` lead to `value`. They are joined only on a fault, since a key may be long and an array large."""
    if isinstance(value, str):
        if "\0" in value:
            field = written(steps)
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
        message = str(error)
    if (tidied := _with_plain_kinds(value)) != value:
        return shape(tidied, kind, within, hook)

    def fails_alike(other: object) -> bool:
        try:
            msgspec.convert(other, kind, str_keys=True, dec_hook=hook)
        except msgspec.ValidationError as error:
            return str(error) == message
        return False

    raise _explain(message, value, _describe(cast("Any", kind)), within, fails_alike)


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
    """What `word` is a slip for, if anything: a typo, another case, a forgotten or wrong prefix, or a part of it."""
    whole, asked = _spelling(word), _spelling(_without_prefix(word))
    stems: dict[str, list[str]] = {}
    for candidate in known:
        if _spelling(candidate) == whole:
            return candidate
        # A prefix that commands share would make any two of them look alike.
        stems.setdefault(_spelling(_without_prefix(candidate)), []).append(candidate)
    # One wrong letter in four is near, and so is one in a word of three.
    near = get_close_matches(asked, stems, n=1, cutoff=0.66 if len(asked) == 3 else 0.75)
    near = near or sorted((stem for stem in stems if _is_part(asked, stem)), key=len)
    return get_close_matches(word[:200].casefold(), stems[near[0]], n=1, cutoff=0)[0] if near else None


def _without_prefix(word: str) -> str:
    return re.sub(r"^\w+\.(?=\w)", "", word[:200].strip())


def _spelling(word: str) -> str:
    return " ".join(re.sub(r"[-_.:/]", " ", word[:200].casefold()).split())


def _is_part(asked: str, known: str) -> bool:
    """`luck` or `spend` for `spend_luck`, `diff` for `difficulty`, and `character_id` for `character`."""
    if len(asked) < 3:
        return False
    own, other = set(asked.split()), set(known.split())
    return known.startswith(asked) or own <= other or (other <= own and 2 * len(known) > len(asked))


_describe = cache(inspect.type_info)


def _explain(message: str, value: object, kind: inspect.Type, within: str, fails: Callable[[Any], bool]) -> Malformed:
    located = re.fullmatch(r"(.*) - at (`key` in )?`\$\.?([^`]*)`", message, re.DOTALL)
    problem, of_key, path = located.groups() if located else (message, None, "")
    steps = with_keys(value, steps_in(path), fails)
    # `field` has `[...]` for a mapping's key. The detail names the key.
    field, place = _join(within, path), _join(within, written(steps))
    subject = f"`{place}`" if place else "The body" if "`object`" in problem else "It"
    subject = f"A key of {subject}" if of_key else subject
    if found := re.fullmatch(r"Object missing required field `(.*)`", problem):
        return Malformed("missing_field", f"`{_join(place, found[1])}` is required.", field=_join(field, found[1]))
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        word, known = found[1][:200], known_at(kind, value, steps, fields=True)
        detail = f"There is no field `{_join(place, word)}`."
        # A word that resembles no field, such as `target` for `enemy`, most often stands for a required one.
        if not nearest(word, known) and len(missing := known_at(kind, value, steps, fields="missing")) == 1:
            detail += f" Did you mean `{missing[0]}`? It is required."
            return Malformed("unknown_field", detail, field=_join(field, word), nearest=missing[0])
        return _suggesting("unknown_field", detail, _join(field, word), word, known)
    known = known_at(kind, value, steps, fields=False)
    if found := re.fullmatch(r"Invalid (?:enum )?value (?:['\"](.*)['\"]|(-?\d+))", problem, re.DOTALL):
        given = found[1] and found[1][:200]
        return _suggesting("invalid_field", f"{subject} cannot be {found[2] or repr(given)}.", field, given, known)
    if demand := demand_in(problem):
        fields = known_at(kind, value, steps, fields=True) if place and problem.startswith("Expected `object") else []
        if 0 < len(fields) <= 3:
            demand += ", such as {" + ", ".join(f'"{name}": ...' for name in fields) + "}"
        words = known if problem.startswith("Expected `str") else []
        return _suggesting("invalid_field", f"{subject} {demand}.", field, None, words)
    return Malformed("invalid_field", f"{subject}: " * bool(place) + f"{problem.removesuffix('.')}.", field=field)


def _suggesting(code: str, detail: str, field: str, word: str | None, known: list[str]) -> Malformed:
    if closest := word and nearest(word, known):
        return Malformed(code, f"{detail} Did you mean `{closest}`?", field=field, nearest=closest)
    listed = f" Known: {', '.join(known)}." if 0 < len(known) <= MOST_LISTED else ""
    return Malformed(code, detail + listed, field=field)


def _join(outer: str, inner: str) -> str:
    return f"{outer}.{inner}" if outer and inner and not inner.startswith("[") else outer + inner
