"""An export shows what was hashed, and nothing that its reader may not know."""

import json
import re

import pytest

from service.rules.registry import RULESET_IDS
from service.rules.testing import OfflineGame
from service.transfer.exporting import line_of
from tests.support.exports import eventful_game, export_of, file_of
from tests.support.service import MIRA

OWN_FIELDS = ("format", "checksum", "seal", "open", "salt", "sealed")


def as_exported(acts):
    """The log's acts without `patch` and `lines`, each naming the last ruling with a revision at its number."""
    rulings = [(act["number"], event) for act in acts for event in act["events"] if event["type"] == "ruled"]
    last = {revision["act"]: number for number, ruled in rulings for revision in ruled["revisions"]}
    return [
        without(act, ("patch", "lines")) | ({"ruling": last[act["number"]]} if "ruling" in act else {}) for act in acts
    ]


def without(line, fields):
    return {key: value for key, value in line.items() if key not in fields}


@pytest.mark.parametrize("by", ["gm", None])
@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_a_line_is_the_act_as_the_log_shows_it(ruleset, by):
    game = eventful_game(ruleset)

    assert [without(line, OWN_FIELDS) for line in export_of(game, by)[1:]] == as_exported(game.acts(by))


def test_a_line_names_the_last_ruling_and_the_log_the_one_that_gave_the_act_its_form():
    game = OfflineGame("chronicle")
    note = game.play("note", text="Hello")["number"]
    amendment = game.play("amend", act=note, command={"type": "note", "text": "Goodbye"})["number"]
    redo = game.play("redo", ruling=game.play("undo", acts=[note])["number"])["number"]

    assert (game.acts()[note - 1]["ruling"], export_of(game)[note]["ruling"]) == (amendment, redo)


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_a_player_has_the_spectators_lines_but_for_their_own_private_acts(ruleset):
    game = eventful_game(ruleset)
    spectators, players = export_of(game, None)[1:], export_of(game, "ana")[1:]

    more = [line for line, other in zip(players, spectators, strict=True) if line != other]

    assert {(line["member"], line["visibility"]) for line in more} == {("ana", "private")}
    assert more[-1]["text"] == "(Private) ana: I pocket the key"
    assert not any("salt" in line or "sealed" in line for line in spectators)
    assert b"cursed" not in file_of(players)


@pytest.mark.parametrize("by", ["ana", None])
def test_games_that_differ_only_in_secrets_export_alike(by):
    def exported(secret, stat):
        game = OfflineGame("chronicle")
        game.play("chronicle.create_hero", **MIRA)
        game.play("chronicle.roll", "ana", character="mira", stat=stat, visibility="blind")
        game.play("chronicle.add_enemy", id="eel", name="Eel", hp=len(secret), armour=0, damage=2)
        game.play("note", "ben", text=secret, visibility="private")
        game.play("amend", act=game.head, command={"type": "note", "text": secret * 2})
        game.play("undo", acts=[7])
        game.play("redo", ruling=game.head)
        game.play("rotate_seeds")
        return re.sub(rb"[0-9a-f]{64}|\d{4}-[\d\-T:.]+Z", b"", file_of(export_of(game, by)))

    assert exported("short", "senses") == exported("a good deal longer", "agility")


def test_no_line_holds_a_character_that_tools_take_for_a_line_end():
    value = {"text": "a\u2028b\u2029c\x85d\re\x0cf"}

    (line,) = line_of(value).decode().splitlines()

    assert json.loads(line) == value
