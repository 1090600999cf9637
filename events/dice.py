"""How a die follows from a seed, and how an act records the dice that it drew."""

from functools import lru_cache
from hashlib import sha256
from itertools import count
from struct import unpack
from typing import Annotated, NamedTuple

from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.hmac import HMAC
from msgspec import Meta

from events.messages import Record
from events.words import Word


class Source(Word):
    """Where a die came from: the seed, a physical die, or the seed during a ruling."""

    SERVER = "server"
    ENTERED = "entered"
    RULED = "ruled"


class Draw(Record, frozen=True, kw_only=True):
    """Consecutive dice of one roll, from one source. A pick among named options is one die with a side for each."""

    label: str
    source: Source
    faces: tuple[int, ...]
    sides: int = 6
    first: Annotated[int, Meta(description="The index in the roll of the first of these dice.")] = 0
    choice: Annotated[str | None, Meta(description="For a pick, the option that came up.")] = None
    seed: Annotated[int | None, Meta(description="The act that committed to the seed. Null if entered.")] = None
    secret: bool = False


def commitment(seed: bytes) -> str:
    return sha256(seed).hexdigest()


class Origin(NamedTuple):
    """What an act's dice follow from, besides the seed. With `entropy`, the number and the nonce play no part."""

    number: int
    nonce: str | None = None
    member: str | None = None
    entropy: str | None = None

    def face(self, seed: bytes, label: str, index: int, sides: int) -> int:
        if self.entropy is None:
            return die(seed, self.number, self.nonce, label, index, sides)
        # Every other message starts with a digit, so no die that a ruling's preview shows is one of these.
        return _face(seed, f"entropy|{index}", f"{self.member}|{label}|{self.entropy}", sides)


def die(seed: bytes, number: int, nonce: str | None, label: str, index: int, sides: int = 6) -> int:
    """The face of die `index` of the roll `label` in act `number`."""
    return _face(seed, f"{number}|{index}", f"{label}|{nonce or ''}", sides)


def _face(seed: bytes, start: str, end: str, sides: int) -> int:
    # Words in the last, incomplete run of `sides` would favour the low faces, so they are passed over.
    fair = 2**32 - 2**32 % sides
    for block in count():
        mac = _keyed(seed).copy()
        mac.update(f"{start}|{block}|{end}".encode())
        words: tuple[int, ...] = unpack(">8I", mac.finalize())
        for word in words:
            if word < fair:
                return word % sides + 1
    raise AssertionError("count() never ends")


@lru_cache(maxsize=1024)
def _keyed(seed: bytes) -> HMAC:
    """Setting the key is most of the cost of a short message."""
    return HMAC(seed, SHA256())
