"""What the asker is told of the words that stay, and how the placeholders read."""

import pytest

from events.refusals import Refusal
from service.rules.testing import OfflineGame
from tests.service.audit.test_rules import run as verify
from tests.support.erasing import erase
from tests.support.exports import export_of
from tests.support.service import MIRA

IDS = "Ids, keys and words that the rules match cannot be erased, so "


def refusal_of(game, act):
    with pytest.raises(Refusal) as refused:
        erase(game, act)
    assert refused.value.code == "cannot_erase"
    return refused.value.detail


@pytest.mark.parametrize(
    ("ruleset", "fields"),
    [
        ("chronicles_rpg", {"awakened": "Elm"}),
        ("freeform", {"tracks": {"Elm": {"max": 3}}}),
        ("freeform", {"values": {"Elm": 3}}),
        ("valoria", {"attributes": {"body": 2, "mind": 3}, "skills": {"Elm": 2}}),
    ],
)
def test_the_preview_and_the_refusal_name_the_words_that_count_as_ids(ruleset, fields):
    game = OfflineGame(ruleset)
    made = game.play(f"{ruleset}.create_character", "ana", id="m", name="Mira", **fields)["number"]

    foreseen = game.preview("erase_text", act=made)["text"]
    erasure = game.play("erase_text", act=made)
    again = refusal_of(game, made)

    for told in (foreseen, again):
        assert '"elm"' in told.partition(IDS)[2].partition(" stay.")[0].lower(), told
        assert "Mira" not in told.partition(IDS)[2]
    assert "Mira" not in again
    assert "already been erased" in again
    assert "elm" not in str(erasure).lower()


def test_the_preview_quotes_every_word_that_goes_and_no_id_that_nobody_typed():
    game = OfflineGame("chronicle")
    hero = {name: value for name, value in MIRA.items() if name != "id"}
    made = game.play("chronicle.create_hero", **hero)["number"]

    told = game.preview("erase_text", act=made)["text"]

    for words in (MIRA["name"], MIRA["concept"], *MIRA["traits"]):
        assert f'"{words}"' in told.partition("These words go")[2]
    assert "stay" not in told


def test_only_the_gm_is_quoted_a_notes_amendments_or_a_blind_note():
    game = OfflineGame("chronicle")
    note = game.play("note", "ana", text="Elm")["number"]
    blind = game.play("note", "ana", text="Ash", visibility="blind")["number"]
    game.play("amend", act=note, command={"type": "note", "text": "Oak"})

    assert game.preview("erase_text", act=note)["text"].endswith(': "Elm" and "Oak".')
    assert game.preview("erase_text", "ana", act=note)["text"].endswith(': "Elm".')
    assert "Ash" not in game.preview("erase_text", "ana", act=blind)["text"]


def test_a_nonce_and_an_id_made_from_a_name_are_named_and_a_note_leaves_nothing():
    game = OfflineGame("chronicle")
    game.play("chronicle.create_hero", **MIRA)
    rolled = game.play("roll_dice", expression="d6", nonce="Elm")["number"]
    given = game.play("chronicle.give_item", character="mira", item={"kind": "item", "name": "Old Rope"})["number"]
    note = game.play("note", text="Words")["number"]

    assert 'The dice rest on a nonce and on `entropy`, so "Elm" stays.' in refusal_of(game, rolled)
    assert f'{IDS}"mira" and "old_rope" stay.' in game.preview("erase_text", act=given)["text"]
    assert "stay" not in game.preview("erase_text", act=note)["text"]


def test_a_roll_that_only_shows_a_trait_points_to_the_act_that_gave_it_to_that_hero():
    game, trait = OfflineGame("chronicle"), MIRA["traits"][0]
    game.play("chronicle.create_hero", **MIRA | {"id": "oren", "name": "Oren", "owner": "ben"})
    mira = game.play("chronicle.create_hero", **MIRA)["number"]
    rolled = game.play("chronicle.roll", character="mira", stat="wits", traits=[trait], accept=True)["number"]

    assert refusal_of(game, rolled).endswith(f'Act {mira} first has "{trait}".')


def test_a_note_a_reason_and_a_roll_have_no_number_whatever_was_erased_before():
    game = OfflineGame("chronicle")
    erase(game, game.play("chronicle.create_hero", **MIRA)["number"])
    note = game.play("note", text="Words")["number"]
    undo = game.play("undo", acts=[note], reason="Why")["number"]
    rolls = [game.play("roll_dice", expression=one)["number"] for one in ("2d6[Elm] Oak", "2d6[Elm] Elm")]

    for number in (note, undo, *rolls):
        erase(game, number)

    lines = export_of(game)
    assert lines[note]["command"]["text"] == lines[undo]["command"]["reason"] == "[erased]"
    assert lines[rolls[0]]["command"]["label"] == "[erased]"
    for number in rolls:
        assert lines[number]["command"]["expression"] == "2d6[erased]"
        assert lines[number]["text"].endswith(" [erased]).")
    assert verify(lines, "--rules").exit_code == 0
