"""What `verify` tells a player who doubts the dice, and what it makes of the files that they have."""

import pytest

from events.codec import encode
from projections.prose import ordinal, spaced
from service.audit.receipts import Claim, public_keys, signed
from service.rules.registry import RULESET_IDS
from service.rules.testing import OfflineGame
from tests.service.audit.command import run
from tests.support.exports import (
    AMENDMENT,
    BLIND,
    ENTERED,
    LATE_ROLL,
    ROLL,
    UNDO,
    edited,
    eventful_game,
    export_of,
    forged,
)
from tests.support.frozen import FROZEN_RULESETS, frozen_export

KEY = bytes(range(32))
REFUSAL = '{"status": 403, "code": "gm_only", "detail": "Only the GM may."}'


def dice(expression, **fields):
    return {"type": "roll_dice", "expression": expression, **fields}


def rulings_in(output):
    return output[output.index("  Rulings:") : output.index("Not checked:")].splitlines()


def test_it_lists_the_rulings_the_acts_that_they_changed_and_the_dice_that_they_brought():
    game = OfflineGame("freeform")
    game.play("change_settings", settings={"entered_dice": True})
    assert rulings_in(run(export_of(game, "ana")).output) == ["  Rulings:   none"]
    swapped, entered, undone, spared = (
        game.play(**command, by=by)["number"]
        for by, command in (
            ("ana", dice("d20")),
            ("ben", dice("4d6", dice=[6, 6, 2, 1])),
            ("ana", dice("d6")),
            ("ana", dice("d8")),
        )
    )
    first = game.play("amend", act=swapped, command=dice("d19"))["number"]
    game.play("amend", act=entered, command=dice("4d6", dice=[1, 1, 2, 1]))
    game.play("amend", act=entered, command=dice("4d6+1"))
    game.play("undo", acts=[undone])
    taken_back = game.play("undo", acts=[spared])["number"]
    game.play("redo", ruling=taken_back)
    inserted = game.play("insert", before=spared, command=dice("2d4"))["number"]
    game.play("rotate_seeds")

    result = run(export_of(game, "ana"), "--strict", "--story")

    assert result.exit_code == 0
    assert rulings_in(result.output) == [
        f"  Rulings:   7, in acts {', '.join(map(str, range(first, inserted)))} and {inserted}",
        f"    Amended: acts {swapped} and {entered}",
        f"    Undone: acts {undone} and {taken_back}",
        f"    Inserted by: act {inserted}",
        f"    Changed, of those that ana played: acts {swapped} and {undone}",
        f"    Dice that a ruling drew, which a GM can see beforehand: 3, at acts {swapped} and {spared}",
        f"    Faces of physical dice that a ruling replaced or added: 2, at act {entered}",
    ]
    header, *acts = export_of(game, "ana")
    assert "those that Ana (ana) played" in run([header | {"people": [{"id": "ana", "name": "Ana"}]}, *acts]).output
    assert "  4 dice rolled by hand and entered\n" in result.output
    assert f"What act {inserted} inserted before act {spared} now reads: gm: dice rolled" in result.output


def test_a_players_story_comes_from_the_events_whatever_a_line_says(played):
    lines = export_of(played, "ana")
    faces = lines[ROLL]["draws"][0]["faces"]
    added = lines[AMENDMENT]["events"][0]["revisions"][0]["draws"][-1]["faces"]

    result = run(edited(lines, ROLL, resum=True, text="Mira wins everything."), "--story")

    story = result.output.splitlines()
    (rolled,) = (line for line in story if line.startswith(f"{ROLL}. ana: rolled ("))
    amended = story[story.index(f'{AMENDMENT}. gm: amend (act {ROLL}, reason "That was Agility").') + 1]
    assert (result.exit_code, "wins everything" in result.output) == (0, False)
    assert f"faces {spaced(faces)}, " in rolled
    assert amended.startswith(f"    Act {ROLL} now reads: ana: rolled (")
    assert amended.endswith(f"Drawn by a ruling: {spaced(added)}.")
    assert story[story.index(f"{UNDO}. gm: undo (acts {ENTERED}).") + 1] == f"    Act {ENTERED} is undone."
    assert f"{BLIND}. Something happens in secret." in story


@pytest.mark.parametrize("by", ["ana", None])
@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_the_story_tells_every_act_of_every_ruleset(ruleset, by):
    game = eventful_game(ruleset)

    result = run(export_of(game, by), "--story")

    told = [line.partition(".")[0] for line in result.output.splitlines() if line[0].isdigit()]
    assert (result.exit_code, told) == (0, [str(number) for number in range(1, game.head + 1)])
    assert ('"I pocket the key"' in result.output, "cursed" in result.output) == (by == "ana", False)


@pytest.mark.parametrize("ruleset", FROZEN_RULESETS)
def test_the_rulings_of_the_first_release_are_counted(ruleset):
    export = frozen_export(ruleset)
    rulings = sum(b'"events":[{"type":"ruled"' in line for line in export.splitlines())

    assert f"Rulings:   {rulings}, in acts" in run(export).output


def test_a_bad_die_is_counted_from_one(played):
    def load(act):
        for faces in (act["draws"][0]["faces"], act["events"][0]["faces"]):
            faces[1] = faces[1] % 6 + 1

    game = OfflineGame("chronicle")
    game.play(**export_of(played)[ROLL - 1]["command"])
    rolled = game.play("chronicle.roll", character="mira", stat="wits")["number"]
    game.play("rotate_seeds")

    assert 'The 2nd die of "pool" shows' in run(forged(export_of(game), rolled, load)).output
    assert spaced(map(ordinal, (1, 3, 4, 11, 12, 21, 113))) == "1st 3rd 4th 11th 12th 21st 113th"


@pytest.fixture
def keys(tmp_path):
    (path := tmp_path / "keys.json").write_bytes(encode(public_keys([KEY])))
    return path


def receipt_for(lines, number, game="offline"):
    return signed(Claim(game, number, lines[number]["hash"]), KEY).receipt


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("form", ["{}", "{}\r\n", '"{}"', '{{"receipt": "{}"}}\n'])
def test_a_receipt_may_be_in_a_file(played, keys, tmp_path, form, encoding):
    lines = export_of(played, "ana")
    (file := tmp_path / "my.game.jws").write_text(form.format(receipt_for(lines, ROLL)), encoding)

    result = run(lines, "--receipt", file, "--keys", keys)

    assert (result.exit_code, f"Receipt:   unchanged up to act {ROLL}\n" in result.output) == (0, True)


def test_each_receipt_in_a_file_must_hold(played, keys, tmp_path):
    lines = export_of(played, "ana")
    rewritten = forged(lines, 2, lambda act: act.update(via="key"))
    (file := tmp_path / "receipts").write_text(f"{receipt_for(lines, ROLL)}\n{receipt_for(rewritten, LATE_ROLL)}")

    result = run(rewritten, "--receipt", file, "--keys", keys)

    assert result.exit_code == 1
    assert result.output == f"FAILED. Act {ROLL} is not the one that the host signed for: this is another history.\n"
    assert "of game other," in run(rewritten, "--receipt", receipt_for(lines, ROLL, "other"), "--keys", keys).output


@pytest.mark.parametrize("bad", ["", "nonsense", "no.such.file", ".", "null", "{}", '{"receipt": "a b"}', "\udcff"])
def test_what_is_no_receipt_is_a_mistake_and_no_failure(played, keys, bad):
    result = run(export_of(played, "ana"), "--receipt", bad, "--keys", keys)

    assert (result.exit_code, "not a receipt" in result.output, "FAILED" in result.output) == (2, True, False)


def test_so_are_unreadable_keys_and_a_saved_refusal_is_quoted(played, keys, tmp_path):
    lines, bad = export_of(played, "ana"), tmp_path / "bad"
    for content, options, words in (
        ("<html>", ("--receipt", receipt_for(lines, ROLL), "--keys", bad), "not a JWK Set"),
        (REFUSAL, ("--receipt", receipt_for(lines, ROLL), "--keys", bad), '"Only the GM may."'),
        (REFUSAL, ("--receipt", bad, "--keys", keys), '"Only the GM may."'),
    ):
        bad.write_text(content)
        result = run(lines, *options)
        assert (result.exit_code, words in result.output) == (2, True), result.output
