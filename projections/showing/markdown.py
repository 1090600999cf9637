"""Putting people's own words into Markdown so that they stay words."""

import re

# An underscore inside a word, and an ampersand that begins no entity, mean nothing, and read better left alone.
MARKUP = re.compile(r"[\\`*\[\]~|#$]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|:(?=//)|(?<=www)\.", re.IGNORECASE)
OPENS_A_BLOCK = re.compile(r"^(?:[0-9]+(?=[.)])|(?=[->+=:]))")
# Control characters, and those that turn the direction of whatever follows.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def lines_of(text: str) -> list[str]:
    """Each line of `text` that is not blank, safe to put anywhere in a line of Markdown."""
    lines = (UNPRINTABLE.sub(" ", line).strip() for line in text.splitlines())
    return [OPENS_A_BLOCK.sub(r"\g<0>\\", MARKUP.sub(r"\\\g<0>", line)).replace("<", "&lt;") for line in lines if line]


def inline(text: str) -> str:
    return " ".join(lines_of(text))
