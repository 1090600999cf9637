"""`verify --rules`, `--strict` and `--receipt`: honest games pass, and each way of cheating is caught."""

import os

import pytest

from events.codec import encode
from events.dice import Origin
from service.audit.receipts import Claim, public_keys, signed
from service.rules.registry import RULESET_IDS
from service.rules.testing import OfflineGame
from tests.service.audit.command import run
from tests.support.exports import (
    AMENDMENT,
    LATE_ROLL,
    ROLL,
    ROTATION,
    UNDO,
    edited,
    eventful_game,
    export_of,
    forged,
)
from tests.support.frozen import FROZEN_RULESETS, frozen_export
from tests.support.service import MIRA


def assert_caught_only_by(lie, complaint, *options):
    assert run(lie).exit_code == 0, run(lie).output
    result = run(lie, *options)
    assert (result.exit_code, complaint in result.output) == (1, True), result.output


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_an_honest_game_with_rulings_passes_in_full(ruleset):
    game = eventful_game(ruleset)

    result = run(export_of(game), "--rules", "--strict")

    assert result.exit_code == 0, result.output
    assert f"{game.head} of {game.head} acts by the rules" in result.output.splitlines()[0]


def test_so_does_a_game_with_all_that_came_after_the_first_release():
    game = OfflineGame("chronicle", rules_version=1)
    game.play("chronicle.create_hero", **MIRA)
    dice = {"type": "roll_dice", "expression": "4d6!kh3[fire]"}
    rolled = game.play(**dice, by="ana", entropy="mine", seed=1)["number"]
    game.play("note", "ana", text="Psst", to=["ben"])
    prepared = game.play("chronicle.add_enemy", bestiary="cutthroat", count=2, visibility="blind")["number"]
    game.play("upgrade_rules")
    game.play("reveal", act=prepared)
    game.play("insert", before=rolled, command=dice)
    larger = {"type": "amend", "act": rolled, "command": dice | {"expression": "9d6"}}
    request = game.play("request_ruling", "ana", ruling=larger)["number"]
    game.play(**larger, request=request)
    game.play("rotate_seeds", "ben")

    result = run(export_of(game), "--rules", "--strict")

    assert result.exit_code == 0, result.output


# Rulings that today have other outcomes: more acts are moot, wasted Luck is given back, and a lost Chapter is owed.
UNCHECKED = {"chronicle": 8, "valoria": 3, "chronicles_rpg": 6}


@pytest.mark.parametrize("ruleset", FROZEN_RULESETS)
def test_an_export_of_the_first_release_is_not_called_forged(ruleset):
    export = frozen_export(ruleset)
    acts = len(export.splitlines()) - 1

    result = run(export, "--rules")

    assert result.exit_code == 0, result.output
    assert f"{acts - UNCHECKED[ruleset]} of {acts} acts by the rules" in result.output


def set_in_events(kind, **fields):
    return lambda act: next(event for event in act["events"] if event["type"] == kind).update(fields)


def one_die_fewer(act):
    act["draws"][0]["faces"].pop()
    act["events"][0]["faces"].pop()


def another_revision(act):
    act["events"][0]["revisions"][0]["events"][0]["successes"] += 1


@pytest.mark.parametrize(
    ("number", "change", "complaint"),
    [
        (LATE_ROLL, set_in_events("chronicle.rolled", successes=7), "successes"),
        (LATE_ROLL, one_die_fewer, "draws[0].faces"),
        (LATE_ROLL, lambda act: act.update(member="ben"), "not yours to play"),
        (LATE_ROLL, lambda act: act.update(member=None), "not at the table"),
        (LATE_ROLL, lambda act: act["draws"][0].update(label="pool2"), "draws[0].label"),
        (LATE_ROLL, lambda act: act["draws"][0].update(sides=8), "draws[0]"),
        (AMENDMENT, lambda act: act.update(member="ana"), "Only the GM"),
        (UNDO, lambda act: act.update(member="ben"), "not yours to undo"),
        (AMENDMENT, another_revision, "revisions[0].events[0].successes"),
    ],
)
def test_the_rules_catch_what_a_remade_chain_hides(played, number, change, complaint):
    assert_caught_only_by(forged(export_of(played), number, change), complaint, "--rules")


def test_the_rules_catch_less_harm_and_a_d4_rolled_as_a_d6():
    game = OfflineGame("chronicle")
    game.play("chronicle.create_hero", **MIRA)
    harm = game.play("chronicle.take_damage", character="mira", amount=3)["number"]
    rolled, seed = game.play("roll_dice", expression="1d4")["number"], game.position.seeds.open
    game.play("rotate_seeds")

    def as_a_d6(act):
        face = Origin(rolled).face(seed, act["draws"][0]["label"], 0, 6)
        act["draws"][0].update(sides=6, faces=[face])
        act["events"][0]["dice"][0].update(sides=6, face=face)

    lines = export_of(game)
    assert_caught_only_by(forged(lines, harm, set_in_events("chronicle.hp_lost", amount=1)), "amount", "--rules")
    for options in ([], ["--rules"]):
        result = run(forged(lines, rolled, as_a_d6), *options)
        assert (result.exit_code, "not those of 1d4" in result.output) == (1, True), result.output


def test_strict_fails_while_a_seed_is_withheld_and_the_report_opens_with_what_was_checked(played):
    lines = export_of(played)
    before_opening = [lines[0] | {"acts": ROLL, "hash": lines[ROLL]["hash"]}, *lines[1:ROLL]]
    before_opening.append(edited(lines, ROLL, resum=True, status=..., ruling=...)[ROLL])

    assert run(before_opening).output.startswith(
        f"OK. No die could be checked (0 of 4), only the chain of {ROLL} acts."
    )
    assert_caught_only_by(before_opening, "4 unchecked open dice", "--strict")


def test_the_story_comes_from_the_events_whatever_a_line_says(played):
    lines = export_of(played)

    result = run(edited(lines, ROLL, resum=True, text="Mira wins everything."), "--story")

    assert f"{ROLL}. {lines[ROLL]['text']}" in result.output.splitlines()
    assert "wins everything" not in result.output


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda act: act.update(session="one"), "`session` must be a whole number."),
        (lambda act: act["draws"][0].pop("label"), "`draws[0].label` is required."),
        (lambda act: act.update(luck=1), "there is no field `luck`."),
    ],
)
def test_an_act_of_the_wrong_shape_is_told_in_plain_words(played, change, complaint):
    assert complaint in run(forged(export_of(played), LATE_ROLL, change)).output


def test_asking_for_the_rules_on_a_players_export_is_a_mistake_and_no_failure(played):
    result = run(export_of(played, "ana"), "--rules")

    assert (result.exit_code, "only on a GM's export" in result.output, "FAILED" in result.output) == (2, True, False)


@pytest.mark.parametrize(("by", "strictly"), [("gm", [1, 0, 1]), ("ana", [0, 0, 1]), ("ben", [0, 0, 0])])
def test_strict_fails_on_secret_dice_whose_seed_is_owed(by, strictly):
    def restore(act):
        act.update(member=None, via="server")
        act["events"][0]["retired"] = None

    game = OfflineGame("chronicle")
    game.play("roll_dice", "ana", expression="2d6", visibility="private")
    live = export_of(game, by)
    game.play("rotate_seeds")
    opened = export_of(game, by)

    results = [run(lines, "--strict") for lines in (live, opened, forged(opened, game.head, restore))]

    assert [result.exit_code for result in results] == strictly
    assert ("play `rotate_seeds`" in results[0].output) == (by == "gm")
    named = f"2 dice whose seed was still live at the restore in act {game.head}"
    assert (named in results[2].output) == ("2 unchecked secret dice" in results[2].output) == (by != "ben")


def test_a_receipt_catches_a_cut_tail_another_history_and_another_signer(played, tmp_path):
    lines, key = export_of(played, "ana"), os.urandom(32)
    (tmp_path / "keys").write_bytes(encode(public_keys([os.urandom(32), key])))
    claim, keys = Claim("offline", LATE_ROLL, lines[LATE_ROLL]["hash"]), ("--keys", str(tmp_path / "keys"))
    receipt = ("--receipt", signed(claim, key).receipt, *keys)
    cut = [lines[0] | {"acts": ROTATION, "hash": lines[ROTATION]["hash"]}, *lines[1:-1]]

    assert f"Receipt:   unchanged up to act {LATE_ROLL}" in run(lines, *receipt).output
    assert_caught_only_by(cut, "ends before that act", *receipt)
    assert_caught_only_by(forged(lines, 2, lambda act: act.update(via="key")), "another history", *receipt)
    assert run(lines, "--receipt", encode(signed(claim, key)).decode(), *keys).output == run(lines, *receipt).output
    for bad in (signed(claim, os.urandom(32)).receipt, "e30.e30.", "W10.e30.AA"):
        assert_caught_only_by(lines, "any of these keys", "--receipt", bad, *keys)
    assert run(lines, *receipt[:2]).exit_code == 2
