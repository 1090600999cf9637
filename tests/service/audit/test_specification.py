"""docs/export-format.md is enough to write a verifier from, and its vectors are right."""

import json
import re
from pathlib import Path

import pytest

from events.chain import ORIGIN, Link, link_to
from events.dice import Origin, commitment, die
from service.audit.format import checksum
from service.rules.registry import RULESET_IDS
from tests.service.audit import second_verifier
from tests.support.erasing import erase
from tests.support.exports import eventful_game, export_of, file_of, first, forged, short_game, verified

PAGE = (Path(__file__).parents[3] / "docs" / "export-format.md").read_text(encoding="utf-8")
CHAIN, DICE, ENTROPY, SCRUBBED = map(json.loads, re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL))


def test_the_chain_vectors_hold_in_both_implementations():
    ours = theirs = ORIGIN
    for vector in CHAIN:
        link = link_to(ours, vector["open"].encode(), vector["sealed"].encode(), bytes.fromhex(vector["salt"]))
        ours, theirs = link.hash, second_verifier.next_hash(theirs, vector)

        assert (link.seal.hex(), link.digest.hex()) == (vector["seal"], vector["digest"])
        assert ours.hex() == theirs.hex() == vector["hash"]


@pytest.mark.parametrize("implementation", [die, second_verifier.face])
def test_the_dice_vectors_hold(implementation):
    seed = bytes(range(32))
    assert seed.hex() in PAGE
    assert commitment(seed) in PAGE
    for vector in DICE:
        roll = (seed, vector["number"], vector["nonce"], vector["label"])
        faces = [implementation(*roll, index, vector["sides"]) for index in range(len(vector["faces"]))]
        assert faces == vector["faces"]


def test_the_entropy_vectors_hold_in_both_implementations():
    seed = bytes(range(32))
    for vector in ENTROPY:
        who, label, sides = (vector["member"], vector["entropy"]), vector["label"], vector["sides"]
        for index, face in enumerate(vector["faces"]):
            assert Origin(7, "ignored", *who).face(seed, label, index, sides) == face
            assert second_verifier.face(seed, "entropy", who, label, index, sides) == face


def test_the_scrubbed_vector_holds_in_both_implementations():
    former = link_to(ORIGIN, b'{"text":"12 Elm Street"}', b"", bytes(range(16)))
    link = Link(SCRUBBED["open"].encode(), b"", bytes.fromhex(SCRUBBED["salt"]), former.hash, former.digest)

    assert second_verifier.next_hash(ORIGIN, SCRUBBED) == former.hash
    assert second_verifier.present_digest(SCRUBBED) == link.present_digest.hex()
    assert link.present_digest.hex() in PAGE


@pytest.mark.parametrize("by", ["gm", "ana", None])
def test_a_second_verifier_follows_entropy_and_erasure(by):
    game = short_game()
    rolled = game.play("roll_dice", "ana", expression="3d6 Elm Street", entropy="mine", seed=game.table.seed)
    game.play("amend", act=rolled["number"], command={"type": "roll_dice", "expression": "5d6"})
    erase(game, rolled["number"])
    game.play("rotate_seeds")
    file = file_of(export_of(game, by))

    assert second_verifier.verify(file) == verified(file).dice.checked > 5


def test_the_checksum_vectors_hold():
    assert f"| `7` | `undone` | `9` | `Mira rests.` | `{checksum(7, 'undone', 9, 'Mira rests.')}` |" in PAGE
    assert f"| `7` | | | `Mira rests.` | `{second_verifier.checksum({'number': 7, 'text': 'Mira rests.'})}` |" in PAGE


@pytest.mark.parametrize("by", ["gm", "ana", None])
@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_a_second_verifier_checks_as_many_dice_as_ours(ruleset, by):
    file = file_of(export_of(eventful_game(ruleset), by))

    assert second_verifier.verify(file) == verified(file).dice.checked > 30


def test_the_second_verifier_catches_a_loaded_die():
    lines = export_of(eventful_game("valoria"))
    pick = first(lines, lambda line: line["draws"] and line["draws"][0]["choice"] and line["draws"][0]["sides"] > 1)

    def load(act):
        draw = act["draws"][0]
        draw["faces"] = [draw["faces"][0] % draw["sides"] + 1]

    with pytest.raises(AssertionError, match="die"):
        second_verifier.verify(file_of(forged(lines, pick["number"], load, ["sealed"])))
