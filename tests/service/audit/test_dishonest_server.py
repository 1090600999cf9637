"""A server can hash whatever it likes. These are the lies that good hashes do not cover up."""

import pytest

from service.audit.format import BadExport
from tests.support.exports import (
    AMENDMENT,
    BLIND,
    ENTERED,
    LATE_ROLL,
    REVEAL,
    ROLL,
    ROTATION,
    UNDO,
    export_of,
    forged,
    verified,
)


def rolled(form):
    return next(event for event in form["events"] if event["type"] == "chronicle.rolled")


def revision(act):
    return act["events"][0]["revisions"][0]


def turn(faces, index):
    faces[index] = faces[index] % 6 + 1


def load_die(form, index):
    turn(form["draws"][index]["faces"], index)
    turn(rolled(form)["faces"], index)


LIES = {
    "a loaded die": (ROLL, lambda act: load_die(act, 0), "already fallen"),
    "a loaded die in a ruling": (AMENDMENT, lambda act: load_die(revision(act), -1), "its seed gives"),
    "a ruling that rolls again": (AMENDMENT, lambda act: load_die(revision(act), 0), "already fallen"),
    "another nonce": (ROLL, lambda act: act["command"].update(nonce="other"), "its seed gives"),
    "faces that were not drawn": (ROLL, lambda act: turn(rolled(act)["faces"], 0), "not drawn"),
    "the same in a ruling": (AMENDMENT, lambda act: turn(rolled(revision(act))["faces"], 0), "not drawn"),
    "a roll without its draws": (LATE_ROLL, lambda act: act.update(draws=[]), "not drawn"),
    "dice picked from further on": (LATE_ROLL, lambda act: act["draws"][0].update(first=3), "skip"),
    "dice with no sides": (LATE_ROLL, lambda act: act["draws"][0].update(sides=0), "do not have"),
    "a seed that was already revealed": (LATE_ROLL, lambda act: act["draws"][0].update(seed=1), "at the time"),
    "server dice called entered": (LATE_ROLL, lambda act: act["draws"][0].update(source="entered"), "did not bring"),
    "entered dice changed": (ENTERED, lambda act: load_die(act, 0), "did not bring"),
    "ruled dice called the server's": (
        AMENDMENT,
        lambda act: revision(act)["draws"][-1].update(source="server"),
        "are new",
    ),
    "another seed revealed": (ROTATION, lambda act: act["events"][0]["retired"].update(open="0" * 64), "not commit"),
    "a seed kept back": (ROTATION, lambda act: act["events"][0].update(retired=None), "without revealing"),
    "no commitment": (1, lambda act: act["events"].pop(), "without committing"),
    "a newer format": (ROLL, lambda act: act.update(format=2), "newer release"),
    "a ruling on the future": (UNDO, lambda act: revision(act).update(act=LATE_ROLL), "beyond its reach"),
}


def caught(lines):
    with pytest.raises(BadExport) as fault:
        verified(lines)
    return fault.value


def test_the_forger_leaves_a_file_that_holds_if_there_is_no_lie_to_find(played):
    lines = forged(export_of(played), ROLL, lambda act: act.update(time="2026-01-01T00:00:00.000Z"))

    assert verified(lines).acts == played.head
    assert lines[0]["hash"] != played.position.hash.hex()


def test_a_restore_may_keep_its_seeds_back_and_their_dice_count_as_unchecked(played):
    def restore(act):
        act.update(member=None, via="server")
        act["events"][0]["retired"] = None

    honest, restored = (
        verified(lines).dice for lines in (export_of(played), forged(export_of(played), ROTATION, restore))
    )

    assert (restored.checked, restored.unrevealed) == (0, honest.checked + honest.unrevealed)


@pytest.mark.parametrize("by", ["gm", None])
@pytest.mark.parametrize("lie", LIES)
def test_anyone_can_catch(played, lie, by):
    number, change, words = LIES[lie]

    fault = caught(forged(export_of(played, by), number, change))

    assert words in fault.problem
    # A die that a later ruling keeps is first seen to differ there.
    assert fault.act == (AMENDMENT if lie == "a loaded die" else number)


@pytest.mark.parametrize(
    ("number", "part", "change", "words"),
    [
        (BLIND, "sealed", lambda act: act["command"].update(nonce="other"), "its seed gives"),
        (REVEAL, None, lambda act: turn(rolled(act["events"][0])["faces"], 0), "did not draw"),
        (ROTATION, "sealed", lambda act: act["events"][0]["retired"].update(secret="0" * 64), "not commit"),
        (ROTATION, "sealed", lambda act: act["events"][0]["retired"].update(secret=None), "secret seed"),
        (ROTATION, "open", lambda act: act["events"][0].update(open="0" * 64), "disagree"),
        (ROTATION, "open", lambda act: act["events"].clear(), "disagree about the seeds"),
        (ROTATION, "open", lambda act: act.update(member="ana"), "disagree about `member`"),
        (1, "open", lambda act: act["events"][0].update(name="Another"), "disagree about `events`"),
        (BLIND, "open", lambda act: act.update(session=4), "disagree about `session`"),
        (BLIND, "open", lambda act: act.update(member="ana"), "shows a secret"),
    ],
)
def test_the_gm_can_also_catch_lies_about_secrets(played, number, part, change, words):
    fault = caught(forged(export_of(played), number, change, [part] if part else ["open", "sealed"]))

    assert (fault.act, words in fault.problem) == (number, True), fault.detail
