"""Private and blind acts, through rulings too."""

import json

import pytest

from events.codec import encode
from service.rules.testing import OfflineGame, refused
from tests.support.service import MIRA

MARKER = "the butler"


@pytest.mark.parametrize(("visibility", "readers"), [("private", {"gm", "ana"}), ("blind", {"gm"})])
def test_a_secret_note_stays_secret_through_amend_undo_and_redo(game, visibility, readers):
    note = game.play("note", "ana", text=MARKER, visibility=visibility)["number"]
    game.play("amend", act=note, command={"type": "note", "text": f"{MARKER} again"})
    game.play("redo", ruling=game.play("undo", acts=[note])["number"])

    assert {by for by in ("gm", "ana", "ben", None) if MARKER in json.dumps(game.everything_seen(by))} == readers
    assert not any(MARKER.encode() in entry.link.open for entry in game.log.rows)


def test_only_the_gm_or_the_author_of_a_private_act_reveals_it(game):
    private, blind = (game.play("note", "ana", text=MARKER, visibility=v)["number"] for v in ("private", "blind"))
    for by, act in (("ben", private), ("ana", blind), ("ana", 1)):
        with refused("not_your_act", 403):
            game.play("reveal", by, act=act)

    game.play("reveal", "ana", act=private)

    assert MARKER in game.acts(None)[-1]["text"]
    with refused("not_secret", 409):
        game.play("reveal", act=private)


def test_a_blind_roll_of_3_dice_looks_like_one_of_8(game):
    seen = []
    for roll in ({"stat": "senses"}, {"stat": "agility", "modifier": {"dice": 2, "reason": "Darkness"}}):
        game = OfflineGame("chronicle")
        game.play("chronicle.create_hero", **MIRA)
        game.play("chronicle.roll", character="mira", visibility="blind", **roll)
        seen.append((len(game.steps[-1].act.draws[0].faces), game.everything_seen("ana"), game.log.rows[-1].link))

    (few, one, link), (many, other, other_link) = seen
    assert (few, many) == (3, 8)
    assert one == other
    assert len(link.open) == len(other_link.open)


def test_a_ruling_does_not_tell_whose_blind_roll_it_broke():
    seen = []
    for roller in ("mira", "oren"):
        game = OfflineGame("chronicle")
        game.play("chronicle.create_hero", **MIRA)
        arrival = game.play("chronicle.create_hero", **MIRA | {"id": "oren", "name": "Oren"})["number"]
        game.play("chronicle.roll", character=roller, stat="wits", visibility="blind")
        blind = game.head
        game.play("undo", acts=[arrival], cascade=True)
        game.play("undo", acts=[arrival - 1], cascade=True)
        game.play("redo", ruling=game.play("rewind", to=arrival)["number"])
        game.play("redo", ruling=blind + 2)
        seen.append((game.acts()[blind - 1].get("status"), game.everything_seen("ana")))

    assert [status for status, _ in seen] == [None, "undone"]
    assert seen[0][1] == seen[1][1]


def test_live_seeds_are_in_no_act_and_the_secret_seed_is_never_open(game):
    old = game.position.seeds
    game.play("rotate_seeds")
    new = game.position.seeds
    public = b"".join(entry.link.open for entry in game.log.rows).decode()
    whole = b"".join(entry.link.whole for entry in game.log.rows).decode()

    assert [seed.hex() in public for seed in (old.open, old.secret)] == [True, False]
    assert [seed.hex() in whole for seed in (old.secret, new.open, new.secret)] == [True, False, False]


def test_a_reveal_follows_the_corrections_of_its_secret(game):
    note = game.play("note", text="The cook", visibility="blind")["number"]
    game.play("amend", act=note, command={"type": "note", "text": "The maid"})
    reveal = game.play("reveal", act=note)
    assert "The maid" in reveal["text"]

    game.play("amend", act=note, command={"type": "note", "text": MARKER})

    assert MARKER in game.acts(None, "corrected")[reveal["number"] - 1]["text"]


def test_what_a_secret_says_does_not_swell_the_state(game):
    before = len(encode(game.table))

    game.play("note", "ana", text="x" * 10_000, visibility="private")

    assert len(encode(game.table)) - before < 100
