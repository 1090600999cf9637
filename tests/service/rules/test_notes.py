"""Whispers, and speaking in character."""

import json

import pytest

from service.rules.testing import OfflineGame, refused
from tests.support.exports import export_of, verified
from tests.support.service import MIRA


@pytest.fixture
def game():
    game = OfflineGame("chronicle")
    game.play("chronicle.create_hero", **MIRA)
    return game


def texts(game, number, history="played"):
    return {by: game.acts(by, history)[number - 1]["text"] for by in ("gm", "ana", "ben", "cai", None)}


def test_a_whisper_is_heard_by_its_author_its_hearers_and_the_gm(game):
    whisper = game.play("note", "ana", text="Run", to=["ben"])

    heard, unheard = "(Private) ana, to ben: Run", "Something happens in secret."
    assert whisper["visibility"] == "private"
    assert texts(game, whisper["number"]) == {"gm": heard, "ana": heard, "ben": heard, "cai": unheard, None: unheard}


def test_a_hearer_cannot_reveal_it_and_their_export_does_not_hold_it(game):
    number = game.play("note", "ana", text="Run", to=["ben"])["number"]

    with refused("not_your_act", 403):
        game.play("reveal", "ben", act=number)
    lines = {by: export_of(game, by)[number] for by in ("ana", "ben", None)}
    assert lines["ben"] == lines[None] != lines["ana"]
    verified(export_of(game, "ben"))


def test_an_amended_whisper_keeps_its_hearers(game):
    number = game.play("note", "ana", text="Run", to=["ben"])["number"]
    with refused("cannot_amend", 409):
        game.play("amend", act=number, command={"type": "note", "text": "Scarper", "to": ["cai"]})

    game.play("amend", act=number, command={"type": "note", "text": "Scarper"})

    assert [by for by, text in texts(game, number, "corrected").items() if "Scarper" in text] == ["gm", "ana", "ben"]
    assert "Scarper" not in json.dumps(game.everything_seen("cai"))


def test_others_cannot_tell_a_whisper_from_a_private_note_or_who_heard_it():
    def seen(**fields):
        game = OfflineGame("chronicle")
        number = game.play("note", "ana", text="Run", **fields)["number"]
        game.play("redo", ruling=game.play("undo", acts=[number])["number"])
        return game.everything_seen("dee")

    assert seen(to=["ben"]) == seen(to=["cai", "gm"]) == seen(visibility="private")


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"to": ["benn"]}, "unknown_member"),
        ({"to": ["ben"], "visibility": "blind"}, "invalid_field"),
        ({"character": "nobody"}, "unknown_name"),
    ],
)
def test_a_note_that_could_not_reach_its_hearer_or_has_no_speaker_is_refused(game, fields, code):
    with refused(code):
        game.play("note", "ana", text="Run", **fields)


def test_a_player_speaks_only_as_their_own_character(game):
    spoken = game.play("note", "ana", text="Stand back", character="MIRA")

    assert (spoken["command"]["character"], spoken["text"]) == ("mira", "Mira (ana): Stand back")
    with refused("not_your_character", 403):
        game.play("note", "ben", text="I yield", character="mira")


def test_only_its_author_is_told_that_a_blind_roll_is_theirs(game):
    foreseen = game.preview("roll_dice", "ana", expression="d20", visibility="blind")
    rolled = game.play("roll_dice", "ana", expression="d20", visibility="blind")

    own, unseen = "(Blind) ana plays something that only the GM sees.", "Something happens in secret."
    assert foreseen["text"].startswith(own)
    assert (rolled["text"], rolled["events"], rolled["draws"]) == (own, [], [])
    for history in ("played", "corrected"):
        told = texts(game, rolled["number"], history)
        assert (told["ana"], told["ben"], told[None]) == (own, unseen, unseen)
