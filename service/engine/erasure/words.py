"""The values that one erasure removes, and what stands in for each."""

import re
from collections.abc import Iterable
from itertools import count

from events.codec import encode
from events.erasure import ERASED_TERM
from projections.names import plain
from service.engine.erasure.strings import Json, rewritten, strings_in

STEM = "[erased"
# A rule may cut a long text short, so copies are searched for by this many of its first characters.
TELLING = 40
# A tracer looks like "Erased 904170001". A copy of it keeps its capital and its space. An id that a rule makes from it
# loses those and keeps only the digits, which is how the two are told apart.
DIGITS = "90417"
TRACER = re.compile(rf"(?:Erased|ERASED) {DIGITS}[0-9]{{4}}")
PLACEHOLDER = re.compile(r"\[erased( [0-9]+)?\]|erased")


class Words:
    """The strings being erased. Each gets its own placeholder, since rules tell a hero's Traits apart by text."""

    def __init__(self, in_use: bytes, sheets: Iterable[str]) -> None:
        """`in_use` is JSON with the placeholders of earlier erasures that these must not be taken for.

        `sheets` are the ids and names of the characters that the game has now.
        """
        self.placeholders: dict[str, str] = {}
        self._in_use = in_use
        self._sheets = set(map(plain, sheets))
        self._tracers: dict[str, str] = {}
        self._values: dict[str, str] = {}
        self._needles: list[bytes] = []
        self._unnamed: set[str] = set()

    def names_a_sheet(self, string: str) -> bool:
        return plain(string) in self._sheets

    def tracer_for(self, value: str) -> str:
        if value not in self._tracers:
            self._tracers[value] = tracer = f"Erased {DIGITS}{len(self._tracers):04}"
            self._values[tracer] = value
        return self._tracers[value]

    def add(self, value: str, *, in_brackets: bool = False, names_nothing: bool = False) -> None:
        """Give a value a placeholder. If it `names_nothing`, as a note does, it may reuse an earlier erasure's."""
        if value not in self.placeholders:
            taken = set(self.placeholders.values())
            free = (f"{STEM}]" if number == 1 else f"{STEM} {number}]" for number in count(1))
            in_use = b"" if names_nothing else self._in_use
            self.placeholders[value] = next(one for one in free if one not in taken and one.encode() not in in_use)
            self._needles.append(encode(value[:TELLING])[1:-1])
            if names_nothing:
                self._unnamed.add(value)
        # A dice term's name cannot hold brackets, so its placeholder wins even if the label has the same words.
        if in_brackets:
            self.placeholders[value] = ERASED_TERM

    def may_be_in(self, json: bytes) -> bool:
        return any(needle in json for needle in self._needles)

    def stood_in_for(self, json: bytes) -> list[str]:
        """The values whose placeholders this JSON holds."""
        return [value for value, placeholder in self.placeholders.items() if placeholder.encode() in json]

    def at_hand(self, acts: object, states: object) -> list[str]:
        """The values that a rule could have copied from these acts and states.

        In states only names count: any other value may share its placeholder with an earlier erasure's.
        """
        named = [value for value in self.stood_in_for(encode(states)) if value not in self._unnamed]
        return [*self.stood_in_for(encode(acts)), *named]

    def is_copy(self, string: str) -> bool:
        """Whether a string that came out differently without the words holds one of them as text."""
        return bool(TRACER.search(string)) or any(one in string for one in self.placeholders.values())

    def is_made_from(self, string: str) -> bool:
        return DIGITS in string or STEM in string.casefold()

    def removed_from(self, string: str, values: list[str] | None = None) -> str:
        """The string with a placeholder wherever a value stands in it as whole words."""
        present = [value for value in (self.placeholders if values is None else values) if value in string]
        if not present:
            return string
        either = "|".join(map(re.escape, sorted(present, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)(?:{either})(?!\w)", lambda found: self.placeholders[found[0]], string)

    def settled(self, value: Json) -> Json:
        """The value with each tracer replaced by its final placeholder."""

        def placeholder(found: re.Match[str]) -> str:
            return self.placeholders.get(self._values.get(found[0].capitalize(), ""), found[0])

        traced = {path: string for path, string in strings_in(value) if DIGITS in string}
        return rewritten(value, {path: TRACER.sub(placeholder, string) for path, string in traced.items()})
