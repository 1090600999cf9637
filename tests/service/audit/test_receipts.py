"""Receipts, and the keys that sign them."""

import json
from base64 import urlsafe_b64decode

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from tests.support.service import ok, problem

KEYS = "/.well-known/jwks.json"


def decoded(part):
    return urlsafe_b64decode(part + "==")


def test_a_receipt_from_one_node_checks_against_the_keys_of_another(game, second_node):
    act = game.play("note", text="Hello")
    game.play("note", text="Later")

    header, payload, signature = game.get("/receipt", "ana", at=act["number"])["receipt"].split(".")

    (key,) = ok(second_node.request("GET", KEYS))["keys"]
    Ed25519PublicKey.from_public_bytes(decoded(key["x"])).verify(decoded(signature), f"{header}.{payload}".encode())
    assert "d" not in key
    assert json.loads(decoded(header)) == {"alg": "EdDSA", "kid": key["kid"]}
    assert json.loads(decoded(payload)) == {"game": game.id, "number": act["number"], "hash": act["hash"]}


def test_a_receipt_is_for_the_latest_act_by_default_and_never_for_a_later_one(game, second_node):
    act = game.on(second_node).play("note", text="Hello")

    assert json.loads(decoded(game.get("/receipt")["receipt"].split(".")[1]))["hash"] == act["hash"]
    assert problem(game.request("GET", "/receipt", params={"at": act["number"] + 1}), 404) == "no_such_act"
