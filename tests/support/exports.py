"""Exports of offline games, and a forger who can make the hashes of any change come out right."""

import copy
import io
import json
from functools import cache
from hashlib import sha256
from random import Random

from service.audit.format import checksum
from service.audit.verifying import Verification
from service.rules.testing import OfflineGame
from service.rules.testing.exports import export
from tests.support.rulings import make_random_ruling
from tests.support.service import MIRA, Game, ok

TRIMMINGS = ("text", "status", "ruling", "checksum", "digest", "hash", "seal", "open", "salt", "sealed", "scrubbed")


@cache
def eventful_game(ruleset, seed=0, acts=150):
    """Bot play with secrets and rulings, whose seeds have all been revealed. It is shared, so only read it."""
    game, rng = OfflineGame(ruleset, seed=seed), Random(seed)
    while game.head < acts:
        if game.head > 40 and rng.random() < 0.08:
            make_random_ruling(game, rng)
        else:
            game.bot_move(rng)
        if game.head % 60 == 0:
            game.play("rotate_seeds")
    game.play("note", "ana", text="I pocket the key", visibility="private")
    game.play("note", text="The key is cursed", visibility="blind")
    game.play("rotate_seeds")
    return game


def export_of(game, by="gm"):
    """The lines, parsed: the header, then act 1 and so on. `by=None` is a spectator."""
    return [json.loads(line) for line in export(game, by)]


def file_of(lines):
    return "".join(compact(line) + "\n" for line in lines).encode()


def compact(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def verified(given):
    verification = Verification(io.BufferedReader(io.BytesIO(given if isinstance(given, bytes) else file_of(given))))
    for _ in verification:
        pass
    return verification


def forged(lines, number, change, parts=("open", "sealed")):
    """A copy in which `change` has edited these hashed parts of an act, and every hash has been made to fit."""
    lines = [dict(line) for line in lines]
    line = lines[number]
    for part in parts:
        if line.get(part):
            change(act := json.loads(line[part]))
            line[part] = compact(act)
    trimmings = {key: line[key] for key in TRIMMINGS if key in line}
    lines[number] = json.loads(line.get("sealed") or line["open"]) | trimmings
    previous = bytes.fromhex(lines[number - 1]["hash"]) if number > 1 else bytes(32)
    for line in lines[number:]:
        if "salt" in line:
            line["seal"] = sha256(bytes.fromhex(line["salt"]) + line["sealed"].encode()).hexdigest()
        digest = sha256(bytes.fromhex(line["seal"]) + line["open"].encode()).digest()
        previous = sha256(previous + digest).digest()
        line["digest"], line["hash"] = digest.hex(), previous.hex()
    lines[0]["hash"] = previous.hex()
    return lines


def edited(lines, number, /, *, resum=False, **fields):
    """A copy with other fields in one line, and no hash changed. A field given as `...` is taken out."""
    lines = list(lines)
    line = lines[number] = {key: value for key, value in (lines[number] | fields).items() if value is not ...}
    if resum:
        line["checksum"] = checksum(number, line.get("status", ""), line.get("ruling", ""), line["text"])
    return lines


def first(lines, wanted):
    return copy.deepcopy(next(line for line in lines[1:] if wanted(line)))


def leaves(value):
    """Each (container, key) that holds something, at any depth."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from leaves(value[key])


ROLL, ENTERED, BLIND, PRIVATE, AMENDMENT, REVEAL, UNDO, ROTATION, LATE_ROLL = range(7, 16)


def short_game():
    """One of each thing that an audit must handle, at the act numbers above."""
    game = OfflineGame("chronicle", seed=3)
    game.play("chronicle.create_hero", **MIRA)
    roll = {"type": "chronicle.roll", "character": "mira", "stat": "wits", "accept": True}
    game.play(**roll, by="ana", nonce="Šakal")
    game.play(**roll, by="ana", dice=[6] * game.preview(**roll)["pool"]["dice"])
    game.play(**roll, by="ana", visibility="blind")
    game.play(**roll, by="ana", visibility="private")
    game.play("amend", act=ROLL, command=roll | {"stat": "agility"}, reason="That was Agility")
    game.play("reveal", act=BLIND)
    game.play("undo", acts=[ENTERED])
    game.play("rotate_seeds")
    game.play(**roll, by="ana")
    assert game.head == LATE_ROLL
    return game


def imported(service, file, headers=None):
    issued = ok(service.request("POST", "/v1/imports", service.key, headers, content=file))
    return Game(service, issued["id"], {"gm": issued["token"]})
