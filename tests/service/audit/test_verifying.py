"""An export that has been cut or edited is refused at the act in question; one that was only saved again holds."""

import gzip
import json

import pytest

from service.audit import lines as reading
from service.audit.format import BadExport
from tests.support.exports import (
    AMENDMENT,
    BLIND,
    ENTERED,
    LATE_ROLL,
    PRIVATE,
    ROLL,
    UNDO,
    edited,
    export_of,
    file_of,
    verified,
)


def fault(export):
    with pytest.raises(BadExport) as caught:
        verified(export)
    return caught.value


def dice_in(form):
    return sum(len(draw["faces"]) for draw in form["draws"])


def test_each_die_is_counted_once_as_checked_or_with_the_reason_why_not(played):
    lines = export_of(played)
    amended = dice_in(lines[AMENDMENT]["events"][0]["revisions"][0])
    blind, private, entered, late = (dice_in(lines[number]) for number in (BLIND, PRIVATE, ENTERED, LATE_ROLL))
    assert amended > dice_in(lines[ROLL])

    gm, player, spectator = (verified(export_of(played, by)) for by in ("gm", "ana", None))

    for_both = {"unrevealed": late, "entered": entered, "open_unchecked": late, "secret_unchecked": 0, "kept_back": []}
    for_both |= {"ruled": {ROLL: amended - dice_in(lines[ROLL])}, "entered_by_rulings": {}}
    assert vars(gm.dice) == {"checked": amended + blind + private, "secret": 0, **for_both}
    assert vars(player.dice) == {"checked": amended, "secret": blind + private, **for_both}
    assert (gm.hidden_acts, player.hidden_acts, spectator.hidden_acts) == (0, 1, 2)


@pytest.mark.parametrize("by", ["gm", "ana"])
def test_no_field_of_a_line_can_be_changed_or_taken_out(played, by):
    lines = export_of(played, by)
    for number in (ROLL, BLIND) if by == "gm" else (BLIND, PRIVATE):
        for field, value in lines[number].items():
            other = value[:-1] + "01"[value[-1] == "0"] if value and isinstance(value, str) else 5
            for change in (other, ...):
                found = fault(edited(lines, number, **{field: change}))
                assert (found.line, found.act) == (number + 1, number), (field, change)


def test_a_field_cannot_be_added_given_twice_or_given_another_type(played):
    lines = export_of(played)
    twice = file_of(lines).replace(b'{"format":1,"number":7,', b'{"member":"ben","format":1,"number":7,')

    assert "not hashed" in fault(edited(lines, ROLL, outcome="success")).problem
    assert "twice" in fault(twice).problem
    assert "`command`" in fault(edited(lines, ROLL, command=lines[ROLL]["command"] | {"accept": 1})).problem


@pytest.mark.parametrize(
    ("number", "fields"),
    [
        (ENTERED, {"status": ..., "ruling": ...}),
        (ENTERED, {"ruling": AMENDMENT}),
        (ROLL, {"status": "restated"}),
        (LATE_ROLL, {"status": "undone", "ruling": UNDO}),
    ],
)
def test_a_status_must_follow_from_the_rulings_even_with_a_good_checksum(played, number, fields):
    found = fault(edited(export_of(played, None), number, resum=True, **fields))

    assert found.act == number
    assert "the rulings leave it" in found.problem


def test_a_file_cut_anywhere_is_refused(played):
    lines = export_of(played, None)
    file = file_of(lines)

    for kept in range(1, len(lines)):
        found = fault(lines[:kept])
        assert (found.line, found.act) == (kept + 1, kept)
    for length in range(0, len(file) - 1, 1999):
        assert fault(file[:length]).line == file[:length].count(b"\n") + 1


def test_lines_cannot_be_dropped_swapped_repeated_or_added(played):
    lines = export_of(played)

    assert str(fault(lines[:5] + lines[6:])) == (
        "Line 6, act 5: This line holds act 6 instead. A line is missing, repeated or out of order."
    )
    assert fault([*lines[:5], lines[6], lines[5], *lines[7:]]).act == 5
    assert fault(lines[:6] + lines[5:]).act == 6
    assert fault(lines + lines).line == len(lines) + 1
    assert fault(edited(lines, 0, acts=LATE_ROLL - 1)[:-1]).problem.startswith("The last act's hash")


@pytest.mark.parametrize(
    ("by", "fields", "words"),
    [
        ("gm", {"version": 2}, "version 2"),
        ("gm", {"format": "other"}, "not the header"),
        ("gm", {"ruleset": "valoria"}, "does not create a game of `valoria`"),
        ("gm", {"view": "player"}, "from a GM's"),
        ("ana", {"view": "gm"}, "no `salt`"),
        ("ana", {"member": "ben"}, "from a GM's"),
        ("gm", {"name": "a\0b"}, "NUL"),
        ("gm", {"acts": 2**40}, "number beyond"),
    ],
)
def test_the_header_must_fit_the_lines(played, by, fields, words):
    assert words in fault(edited(export_of(played, by), 0, **fields)).problem


def respaced(file, **options):
    return "".join(json.dumps(json.loads(line), **options) + "\n" for line in file.splitlines()).encode()


@pytest.mark.parametrize(
    "save",
    [
        lambda file: file.decode().encode("utf-8-sig"),
        lambda file: file.decode().replace("\n", "\r\n").encode("utf-16"),
        lambda file: ("\ufeff" + file.decode()).encode("utf-16-be"),
        lambda file: file.decode().encode("utf-16-le"),
        lambda file: file.replace(b"\n", b"\r"),
        lambda file: b"\n \n" + file.replace(b"\n", b" \r\n\t\r\n") + b"\x1a",
        bytes.strip,
        lambda file: respaced(file, sort_keys=True),
        lambda file: respaced(file, indent=2),
    ],
)
def test_what_editors_do_to_a_file_changes_nothing(played, save):
    file = file_of(export_of(played))

    assert verified(save(file)).dice == verified(file).dice


def test_a_fault_names_the_line_of_the_file_as_it_is_now(played):
    file = file_of(edited(export_of(played), ROLL, member="ben")).replace(b"\n", b"\r\n\r\n")

    assert (fault(file).line, fault(file).act) == (2 * ROLL + 1, ROLL)


@pytest.mark.parametrize(
    ("spoil", "line", "words"),
    [
        (lambda file: b"\n\n", 2, "empty"),
        (
            lambda file: b'{"status": 403, "code": "gm_only", "detail": "Only the GM may."}',
            1,
            '(403): "Only the GM may."',
        ),
        (gzip.compress, 1, "compressed"),
        (lambda file: b"[" + file.replace(b"\n", b",")[:-1] + b"]", 1, "not a JSON object"),
        (lambda file: file.replace("Š".encode(), b"\x8a"), ROLL + 1, "not UTF-8"),
        (lambda file: b'{"a":' * 5000 + b"1" + b"}" * 5000, 1, "nests"),
        (lambda file: file.replace(b"\n", b"\n" + b"x" * 300_000 + b"\n", 1), 2, "longer than"),
    ],
)
def test_what_is_not_an_export_gets_a_reason(played, monkeypatch, spoil, line, words):
    monkeypatch.setattr(reading, "MAX_LINE", 200_000)

    found = fault(spoil(file_of(export_of(played))))

    assert words in found.problem
    assert found.line == line
