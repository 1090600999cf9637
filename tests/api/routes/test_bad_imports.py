"""No file gives a 500, leaves anything behind when it is refused, or makes a game that cannot be read."""

import json
from random import Random

import pytest

from service.rules.registry import RULESET_IDS
from tests.support.exports import (
    AMENDMENT,
    LATE_ROLL,
    ROLL,
    UNDO,
    edited,
    eventful_game,
    export_of,
    file_of,
    forged,
    leaves,
    short_game,
)
from tests.support.service import Game, ok, problem

HERO = 6
ODD_VALUES = [None, True, -1, 0, 7, 2**31 - 1, 2**31, 1.5, "", "nobody", "a\0b", [], {}]


@pytest.fixture(scope="module")
def played():
    return short_game()


def attempt(service, lines):
    return service.request("POST", "/v1/imports", service.key, content=file_of(lines))


def refusal(service, lines, code="invalid_export"):
    lines = edited(lines, 0, external_id="never-imported")
    answer = attempt(service, lines)
    assert problem(answer, 422) == code
    assert ok(service.request("GET", "/v1/games?external_id=never-imported", service.key))["games"] == []
    return answer.json()


def test_an_import_takes_a_key_and_a_gms_export(service, game, played):
    assert problem(service.request("POST", "/v1/imports", game.tokens["gm"], content=b""), 403) == "key_only"
    assert problem(service.request("POST", "/v1/imports", service.key, content=b""), 422) == "invalid_export"
    assert "player's export" in refusal(service, export_of(played, "ana"), "not_a_gm_export")["detail"]


def test_a_cut_or_altered_file_is_refused_whole_naming_the_line(service, played):
    lines = export_of(played)
    twins = [{"id": member, "external_id": "u1"} for member in ("ana", "ben")]

    assert refusal(service, lines[:-1])["line"] == len(lines)
    assert refusal(service, edited(lines, LATE_ROLL, member="ben"))["line"] == len(lines)
    assert refusal(service, edited(lines, ROLL, text="Mira wins."))["line"] == ROLL + 1
    assert "no ruleset" in refusal(service, edited(lines, 0, ruleset="chess"))["detail"]
    assert "twice" in refusal(service, edited(lines, 0, people=twins))["detail"]


@pytest.mark.parametrize(
    ("number", "change", "words"),
    [
        (HERO, lambda act: act["events"][0].update(type="chronicle.hero_knighted"), "not an act that this release"),
        (HERO, lambda act: act.update(time="yesterday"), "`time`"),
        (HERO, lambda act: act.update(member="zed"), "not at the table"),
        (HERO, lambda act: act.update(command=None), "no command"),
        (HERO, lambda act: act["command"].update(name="a\0b"), "NUL"),
        (HERO, lambda act: act["events"].append({"type": "member_removed", "member": "gm"}), "cannot have"),
        (HERO, lambda act: act["events"].append({"type": "session_ended", "session": 3, "summary": None}), "cannot"),
        (2, lambda act: act.update(events=[{"type": "token_replaced", "member": "zed"}]), "no sense"),
        (HERO, lambda act: [one.update(hp=999) for one, key in leaves(act) if key == "hp"], "do not allow"),
        (2, lambda act: act.update(events=[{"type": "member_removed", "member": "gm"}]), "no GM"),
        (UNDO, lambda act: act["events"][0].update(touches_from=UNDO - 1), "outside its own reach"),
        (AMENDMENT, lambda act: act["command"].update(command=None), "no command"),
    ],
)
def test_well_hashed_nonsense_is_refused_at_its_act(service, played, number, change, words):
    refused = refusal(service, forged(export_of(played), number, change))

    assert words in refused["detail"]
    assert (refused["line"], refused["act"]) == (number + 1, number)


def test_a_very_long_line_is_checked_like_any_other(service, played):
    long = {"text": "Mira rolls. " * 50_000}

    assert attempt(service, edited(export_of(played), ROLL, resum=True, **long)).status_code == 201
    assert refusal(service, edited(export_of(played), ROLL, **long))["act"] == ROLL


def import_with_an_odd_value(service, lines, rng):
    """Whether the file was imported."""
    number = rng.randrange(1, len(lines))
    act = json.loads(lines[number]["sealed"] or lines[number]["open"])
    # Open and sealed parts that disagree would be refused before the odd value was looked at.
    parts = [one for one in (act["command"], *act["events"]) if len(one) > 1]
    container, key = rng.choice([(act, rng.choice(list(act))), *leaves(rng.choice(parts or [act]))])
    container[key] = rng.choice(ODD_VALUES)

    def replace(part):
        part.update(act)

    lines = forged(lines, number, replace, ["sealed"] if act["visibility"] != "public" else ["open", "sealed"])
    answer = attempt(service, lines)
    if answer.status_code != 201:
        assert problem(answer, 422) == "invalid_export", (number, key, container)
        return False
    game = Game(service, answer.json()["id"], {"gm": answer.json()["token"]})
    for params in ({}, {"history": "corrected", "as": "ana"}, {"format": "markdown"}):
        assert game.request("GET", "/replay", params=params).status_code == 200
    for path in ("/state", "/sessions", "/analytics/dice"):
        game.get(path)
    game.play("note", text="Still here")
    ok(service.request("DELETE", f"/v1/games/{game.id}", service.key))
    return True


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_an_odd_value_anywhere_is_refused_or_leaves_a_game_that_works(service, ruleset):
    lines, rng = export_of(eventful_game(ruleset, acts=50)), Random(1)

    assert not all([import_with_an_odd_value(service, lines, rng) for _ in range(12)])  # noqa: C419
