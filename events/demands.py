"""What msgspec says of a value that does not fit, as what the value must be."""

import re
from collections.abc import Callable

KINDS = {
    "str": "text",
    "int": "a whole number",
    "float": "a number",
    "decimal": "a number",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
    "bytes": "text in base64",
    "datetime": "a time, such as 2026-03-01T19:00:00Z",
    "date": "a date, such as 2026-03-01",
    "time": "a time of day, such as 19:00:00",
    "duration": "a duration, such as PT90S",
    "uuid": "a UUID",
}
COMPARISONS = {">=": "at least", "<=": "at most", ">": "more than", "<": "less than"}
UNITS = {
    "str": ("character", "characters"),
    "array": ("item", "items"),
    "object": ("entry", "entries"),
    "bytes": ("byte", "bytes"),
}
# By how the pattern starts, as `repr` writes it.
PATTERNS = {
    "^[a-z0-9][a-z0-9_-]{0,63}$": (
        "must be an id: up to 64 lower-case letters, digits, `_` and `-`, starting with a letter or digit"
    ),
    "^[A-Za-z0-9._:-]{1,200}$": "must be 1 to 200 of the letters A-Z and a-z, digits, `.`, `_`, `:` and `-`",
    "^[0-9]{1,17}-": "must be the `next` of an earlier page",
    r"^\\S+$": "must be one word, with no spaces",
    r"\\S": "cannot be blank",
}
UNUSABLE = "is not written in a form that it can take"


def demand_in(problem: str) -> str | None:
    """The rest of a sentence about the value. None for a message of our own, which is in plain words already."""
    for pattern, tell in _MESSAGES:
        if found := re.fullmatch(pattern, problem, re.DOTALL):
            return tell(*found.groups())
    return None


def _kind(wanted: str, got: str | None = None) -> str:
    kinds = " or ".join(dict.fromkeys(KINDS[one] for one in wanted.split(" | ") if one in KINDS)) or "null"
    return f"must be {kinds}" + (", not null" if got == "null" else "")


def _length(kind: str, comparison: str, length: str) -> str:
    if (comparison, length) == (">=", "1"):
        return "cannot be empty"
    return f"must have {COMPARISONS.get(comparison, 'exactly')} {_figure(length)} {UNITS[kind][length != '1']}"


def _figure(number: str) -> str:
    number = number.removesuffix(".0")
    return f"{int(number):,}" if number.lstrip("-").isdecimal() else number


def _pattern(pattern: str) -> str:
    return next((words for start, words in PATTERNS.items() if pattern.startswith(start)), UNUSABLE)


_MESSAGES: tuple[tuple[str, Callable[..., str]], ...] = (
    (r"Expected `([\w |]+)`(?:, got `(.*)`)?", _kind),
    (r"Expected `\w+` ([<>]=?) (\S+)", lambda sign, bound: f"must be {COMPARISONS[sign]} {_figure(bound)}"),
    (r"Expected `\w+` that's a multiple of (\S+)", lambda step: f"must be a multiple of {_figure(step)}"),
    (r"Expected `(str|array|object|bytes)` of length (?:([<>]=) )?(\d+)(?:, got \d+)?", _length),
    (r"Expected `array` of at least length (\d+).*", lambda length: _length("array", ">=", length)),
    (r"Expected `array` of at most length (\d+).*", lambda length: _length("array", "<=", length)),
    (r"Expected `array` of length (\d+ to \d+).*", lambda span: f"must have {span} items"),
    (r"Expected `str` matching regex .(.*)", _pattern),
    (r"Expected `\w+` with (a|no) timezone component", lambda some: f"must have {some} time zone"),
    (r"Invalid RFC3339 encoded (\w+)", _kind),
    (r"Invalid (?:ISO8601 )?(duration|UUID|decimal).*", lambda kind: _kind(kind.lower())),
    (r"Invalid base64.*", lambda: _kind("bytes")),
    (r"(?:Integer value|Number|Timestamp is|Duration is) out of range.*", lambda: "is too large"),
    (r"(?:Expected|Invalid|Object (?:contains|missing)|Only units) .*", lambda: UNUSABLE),
)
