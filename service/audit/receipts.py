"""Receipts: the host's signed word that a game had an act with a certain hash."""

import json
import re
from base64 import urlsafe_b64decode
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Final, Literal

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from joserfc import jws
from joserfc.errors import JoseError
from joserfc.jwa import EdDSAAlgorithm
from joserfc.jwk import OKPKey
from msgspec import Meta, Struct

from events.codec import encode
from events.messages import Record
from events.words import ActNumber, Document
from service.audit.format import Flaw, Hash, saved_refusal

ALGORITHM: Final = "EdDSA"
COMPACT_JWS = re.compile(r"[\w-]+\.[\w-]+\.[\w-]*", re.ASCII)


class Receipt(Record, frozen=True):
    """The host's signed word that the game had this act. Keep it, to hold any later export to it."""

    receipt: Annotated[str, Meta(description="A compact JWS over `game`, `number` and `hash`.")]


class PublicKey(Record, frozen=True, kw_only=True):
    """A JSON Web Key."""

    kty: Literal["OKP"] = "OKP"
    crv: Literal["Ed25519"] = "Ed25519"
    alg: Literal["EdDSA"] = ALGORITHM
    use: Literal["sig"] = "sig"
    kid: Annotated[str, Meta(description="Its RFC 7638 thumbprint.")]
    x: str


class PublicKeys(Record, frozen=True):
    """The keys that sign this host's receipts, as a JWK Set."""

    keys: tuple[PublicKey, ...]


class Claim(Struct, frozen=True):
    game: str
    number: ActNumber
    hash: Hash


class _KeySet(Struct, frozen=True):
    keys: list[Document]


class _EdDSA(EdDSAAlgorithm):
    # RFC 9864 prefers the name `Ed25519`, and the library warns of that. Most JOSE libraries know only this one.
    security_warning = ""


class _Registry(jws.JWSRegistry):
    algorithms = {ALGORITHM: _EdDSA()}


REGISTRY = _Registry(algorithms=[ALGORITHM])


def signed(claim: Claim, private: bytes) -> Receipt:
    key = _key_of(private)
    return Receipt(
        jws.serialize_compact({"alg": ALGORITHM, "kid": key.thumbprint()}, encode(claim), key, None, REGISTRY)
    )


def public_keys(privates: Sequence[bytes]) -> PublicKeys:
    keys = map(_key_of, privates)
    return PublicKeys(tuple(PublicKey(kid=key.thumbprint(), x=str(key.as_dict(private=False)["x"])) for key in keys))


def _key_of(private: bytes) -> OKPKey:
    return OKPKey.import_key(Ed25519PrivateKey.from_private_bytes(private))


class Unreadable(Exception):
    """What was given as a receipt or as keys is no such thing. That says nothing against the export."""


def keys_in(file: bytes) -> list[OKPKey]:
    """The Ed25519 keys of a JWK Set, in whatever encoding a shell saved it."""
    value = _json_in(file)
    try:
        listed = msgspec.convert(value, _KeySet).keys
        return [OKPKey.import_key(key) for key in listed if key.get("crv") == "Ed25519"]
    except (ValueError, TypeError, RecursionError, msgspec.ValidationError, JoseError):
        raise Unreadable(saved_refusal(value) or "This is not a JWK Set, as /.well-known/jwks.json gives it.") from None


def receipts_in(given: bytes) -> list[str]:
    """`given` has a JWS on each line, or is the whole JSON answer that held one."""
    match value := _json_in(given):
        case str(receipt) | {"receipt": str(receipt)}:
            receipts = [receipt]
        case _:
            receipts = given.decode(json.detect_encoding(given), "replace").split()
    if not (receipts and all(map(_is_jws, receipts))):
        raise Unreadable(saved_refusal(value) or "This is not a receipt, nor the name of a file that holds one.")
    return receipts


def _is_jws(text: str) -> bool:
    """A file's name can have two dots as well, so the first part must be a header."""
    with suppress(ValueError):
        return bool(COMPACT_JWS.fullmatch(text)) and _json_in(urlsafe_b64decode(text.split(".")[0] + "==")) is not None
    return False


def _json_in(data: bytes) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(data)
    return None


def claim_in(receipt: str, keys: Sequence[OKPKey]) -> Claim:
    for key in keys:
        try:
            return msgspec.json.decode(jws.deserialize_compact(receipt, key, None, REGISTRY).payload, type=Claim)
        except (ValueError, TypeError, RecursionError, msgspec.DecodeError, JoseError):
            continue
    raise Flaw("The receipt is not one that any of these keys signed.")
