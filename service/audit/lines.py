"""From a file's bytes to its JSON values, forgiving what editors and Windows do to a file on the way."""

import io
import json
import re
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from events.codec import encode
from events.words import MAX_NUMBER, Document
from service.audit.format import Flaw

# A ruling quotes every act that it changes, so one line can rightly be very long.
MAX_LINE = 128 * 1024 * 1024
MAX_NESTING = 64
PADDING = " \t\n\x1a\N{ZERO WIDTH NO-BREAK SPACE}"
ARCHIVES = (b"\x1f\x8b", b"PK\x03\x04", b"\x28\xb5\x2f\xfd")
TAR, TAR_AT = (b"ustar\0", b"ustar  \0"), 257

STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
# Makes every digit a 0, and whatever can come before a number a colon. A regular expression takes ten times as long.
SHAPES = bytes.maketrans(b"123456789,[- \t\n\r", b"000000000:::::::")
LONG_NUMBER = b":0000000000"


class Lines:
    """Each JSON text of a file in turn, or None for a line that completes none. `number` is where it began."""

    def __init__(self, file: io.BufferedReader) -> None:
        self._file = file
        self.number = 1

    def __iter__(self) -> Iterator[str | None]:
        spread = _Spread([], 0, 0)
        for number, line in enumerate(self._read(), 1):
            if not spread.lines:
                self.number = number
            if spread.length + len(line) > MAX_LINE:
                raise Flaw(f"It is longer than the {MAX_LINE:,} characters that a line may have.")
            line = line.strip(PADDING)
            if line and (spread.lines or line == "{"):
                spread = spread.extended(line)
                line = "\n".join(spread.lines) if spread.depth <= 0 else ""
                if line:
                    spread = _Spread([], 0, 0)
            yield line or None
        if spread.lines:
            yield "\n".join(spread.lines)

    def _read(self) -> Iterator[str]:
        start = self._file.peek(4)[:4]
        if start.startswith(ARCHIVES):
            raise Flaw("The file is compressed, and not by gzip alone. Unpack it first.")
        if self._file.peek(TAR_AT).startswith(TAR, TAR_AT):
            raise Flaw("The file is a tar archive. Take the export out of it first.")
        encoding = json.detect_encoding(start)
        # Decoding runs ahead of reading, so bad bytes are let through here and refused on their own line.
        text = io.TextIOWrapper(self._file, encoding, "surrogateescape" if "8" in encoding else "replace")
        try:
            while line := text.readline(MAX_LINE + 1):
                yield line
        finally:
            if not text.closed:
                text.detach()


class _Spread(NamedTuple):
    """An object that a pretty-printer has spread over many lines, as far as it has been read."""

    lines: list[str]
    length: int
    depth: int

    def extended(self, line: str) -> "_Spread":
        self.lines.append(line)
        bare = STRING.sub("", line)
        return _Spread(self.lines, self.length + len(line), self.depth + bare.count("{") - bare.count("}"))


def object_in(text: str, what: str) -> Document:
    """A JSON object that every parser reads alike, and that Postgres can hold."""
    try:
        if not text.lstrip().startswith("{"):
            raise Flaw(f"{what} is not a JSON object. An export has one on each line, and nothing else.")
        data = text.encode()
        value: Document = msgspec.json.decode(data)
        suspect = b"\\u0000" in data or LONG_NUMBER in data.translate(SHAPES)
        if suspect or data.count(b"[") + data.count(b"{") > MAX_NESTING:
            _look_through(value, what, 1)
        if encode(value) != data:
            json.loads(text, object_pairs_hook=_refuse_repeats)
    except UnicodeError:
        raise Flaw(f"{what} is not UTF-8. Was the file saved in another encoding?") from None
    except RecursionError:
        raise Flaw(f"{what} nests more than {MAX_NESTING} deep.") from None
    except (msgspec.DecodeError, ValueError) as error:
        raise Flaw(f"{what} is cut short, or is not JSON ({error}).") from None
    return value


def _refuse_repeats(pairs: list[tuple[str, object]]) -> None:
    if len(dict(pairs)) < len(pairs):
        raise Flaw("An object has the same field twice.")


def _look_through(value: object, what: str, depth: int) -> None:
    if isinstance(value, str):
        if "\0" in value:
            raise Flaw(f"{what} holds a NUL character.")
    elif isinstance(value, int):
        if abs(value) > MAX_NUMBER:
            raise Flaw(f"{what} holds a number beyond {MAX_NUMBER:,}.")
    elif isinstance(value, dict | list):
        if depth > MAX_NESTING:
            raise Flaw(f"{what} nests more than {MAX_NESTING} deep.")
        for item in (*value, *value.values()) if isinstance(value, dict) else value:
            _look_through(item, what, depth + 1)
