"""Receipts: the host's signed word that a game had an act with a certain hash."""

import json
import re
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
from service.audit.format import Flaw, Hash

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


def keys_in(file: bytes) -> list[OKPKey]:
    """The Ed25519 keys of a JWK Set, in whatever encoding a shell saved it."""
    try:
        listed = msgspec.convert(json.loads(file), _KeySet).keys
        return [OKPKey.import_key(key) for key in listed if key.get("crv") == "Ed25519"]
    except (ValueError, TypeError, RecursionError, msgspec.ValidationError, JoseError):
        raise Flaw("The keys are not a JWK Set, as /.well-known/jwks.json gives it.") from None


def claim_in(receipt: str, keys: Sequence[OKPKey]) -> Claim:
    """`receipt` is the JWS, or the whole JSON answer that held it."""
    with suppress(ValueError, RecursionError, msgspec.DecodeError):
        receipt = msgspec.json.decode(receipt, type=Receipt).receipt
    if not COMPACT_JWS.fullmatch(receipt):
        raise Flaw("The receipt is not a JWS, which has three parts with dots between. Give it as /receipt gave it.")
    for key in keys:
        try:
            return msgspec.json.decode(jws.deserialize_compact(receipt, key, None, REGISTRY).payload, type=Claim)
        except (ValueError, TypeError, RecursionError, msgspec.DecodeError, JoseError):
            continue
    raise Flaw("The receipt is not one that any of these keys signed.")
