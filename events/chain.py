"""The stored form of an act, and the hash chain over it."""

from hashlib import sha256

from msgspec import Struct

SALT_BYTES = 16
ORIGIN = bytes(32)


class Link(Struct, frozen=True):
    """An act's exact bytes. `open` is the act as a spectator sees it; `sealed` is all of it, if that is more."""

    open: bytes
    sealed: bytes
    salt: bytes
    hash: bytes
    # Only once the act has been scrubbed: the digest of the bytes that it had, on which the chain rests.
    kept_digest: bytes | None = None
    # And their seal, if the open part is as it was. Otherwise it would let the erased words be guessed.
    kept_seal: bytes | None = None
    # Only for an act that has just been linked or checked, whose digest would otherwise be worked out again to show it.
    fresh_digest: bytes | None = None

    @property
    def seal(self) -> bytes:
        return seal_of(self.salt, self.sealed)

    @property
    def digest(self) -> bytes:
        return self.kept_digest or self.fresh_digest or self.present_digest

    @property
    def present_digest(self) -> bytes:
        return digest_of(self.seal, self.open)

    @property
    def whole(self) -> bytes:
        return self.sealed or self.open


def seal_of(salt: bytes, sealed: bytes) -> bytes:
    return _hash_of_both(salt, sealed)


def digest_of(seal: bytes, open_part: bytes) -> bytes:
    return _hash_of_both(seal, open_part)


def _hash_of_both(first: bytes, second: bytes) -> bytes:
    """Joining them first would copy a long ruling's megabytes, and no other thread can run during a copy."""
    hashing = sha256(first)
    hashing.update(second)
    return hashing.digest()


def hash_of(previous: bytes, digest: bytes) -> bytes:
    return sha256(previous + digest).digest()


def link_to(previous: bytes, open_part: bytes, sealed: bytes, salt: bytes) -> Link:
    digest = digest_of(seal_of(salt, sealed), open_part)
    return Link(open_part, sealed, salt, hash_of(previous, digest), fresh_digest=digest)
