"""The words of a search, and the words of a run of acts that it is matched against."""

import re
from collections.abc import Iterator, Mapping
from typing import Self

import msgspec

from projections.lines import Names, name_of
from projections.names import plain_text
from service.store.search import Block

BLOCK = 500
# Surrounds a member's id where their name would stand. Clients cannot send NUL, so no text can imitate it.
MARK = "\0"
MENTION = re.compile(f"{MARK}([^{MARK}]*){MARK}")
# What surrounds a word in a sentence, once `plain_text` has made full-width forms ordinary.
PUNCTUATION = "\"'.,;:!?()[]{}\u201c\u201d\u2018\u201e\u00ab\u00bb\u00a1\u00bf\u3001\u3002\u300c\u300d\u300e\u300f"


class _Placeholders(Mapping[str, str]):
    """Gives a marked id in place of each member's name, so an index holds no names and survives a rename."""

    def __getitem__(self, member: str) -> str:
        return f"{MARK}{member}{MARK}"

    def __iter__(self) -> Iterator[str]:
        return iter(())

    def __len__(self) -> int:
        return 0


PLACEHOLDERS: Names = _Placeholders()


class Sought:
    """The words of a query. Each may match part of a word, since some scripts do not show where words end."""

    def __init__(self, asked: str, names: Names) -> None:
        self.words = frozenset(word.strip(PUNCTUATION) or word for word in plain_text(asked).split())
        self._names = names
        self._in_mention: dict[str, frozenset[str]] = {}

    def is_in(self, text: str) -> bool:
        return self._among(plain_text(text)) == self.words

    def in_mention(self, mention: str) -> frozenset[str]:
        if mention not in self._in_mention:
            named = MENTION.sub(lambda found: name_of(found[1], self._names), mention)
            self._in_mention[mention] = self._among(plain_text(named))
        return self._in_mention[mention]

    def _among(self, text: str) -> frozenset[str]:
        return frozenset(word for word in self.words if word in text)


class Concordance:
    """Which acts of one block have each word."""

    def __init__(self, acts: dict[str, list[int]]) -> None:
        self._acts = acts

    @classmethod
    def read(cls, stored: bytes | None) -> Self:
        return cls(msgspec.msgpack.decode(stored) if stored else {})

    def upto(self, last: int) -> "Concordance":
        kept = ((word, [one for one in acts if one <= last]) for word, acts in self._acts.items())
        return Concordance({word: acts for word, acts in kept if acts})

    def add(self, number: int, text: str) -> None:
        for word in dict.fromkeys(plain_text(text).split()):
            self._acts.setdefault(word, []).append(number)

    def find(self, sought: Sought) -> set[int]:
        def having(wanted: str) -> set[int]:
            words = (word for word in self._acts if wanted in (sought.in_mention(word) if MARK in word else word))
            return {number for word in words for number in self._acts[word]}

        return set.intersection(*map(having, sought.words))

    def as_block(self, number: int) -> Block:
        mentions = " ".join(word for word in self._acts if MARK in word)
        words = " ".join(word for word in self._acts if MARK not in word)
        return Block(number, mentions.encode(), words.encode(), msgspec.msgpack.encode(self._acts))


def block_of(number: int) -> int:
    return (number - 1) // BLOCK
