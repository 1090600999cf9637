"""Headers that hold lists, and names that do not fit a path."""

from urllib.parse import quote

import pytest

from api.http.negotiation import prefers
from tests.support.service import ok, problem


@pytest.mark.parametrize(
    ("accept", "wants_csv"),
    [
        ("", False),
        ("*/*", False),
        ("text/csv", True),
        ("text/*", True),
        ("application/json, text/csv", True),
        ("application/json, text/csv;q=0.1", False),
        ("application/json;q=0.5, TEXT/CSV; charset=utf-8; Q=0.9", True),
        ("text/csv;q=0.5, */*", False),
        ("text/csv;q=0, text/*", False),
        ("application/json;q=0, */*", True),
        ("text/csv;q=nan", True),
    ],
)
def test_the_weightier_media_type_wins(accept, wants_csv):
    assert prefers(accept, "text/csv", ["application/json"]) == wants_csv


def test_a_replay_is_weighed_against_its_own_default(game):
    def media_type(accept):
        return game.request("GET", "/replay", headers={"Accept": accept}).headers["content-type"]

    assert media_type("text/markdown;q=0.2, application/x-ndjson") == "application/x-ndjson"
    assert media_type("text/markdown, application/x-ndjson;q=0.2").startswith("text/markdown")


@pytest.mark.parametrize(
    ("prefer", "minimal"),
    [
        ("return=minimal", True),
        ('wait=10, RETURN = "minimal"; why=phone', True),
        ("return=representation, return=minimal", False),
        ("handling=lenient; return=minimal", False),
        ("return", False),
        (';,="', False),
    ],
)
def test_an_answer_says_if_it_is_minimal(game, prefer, minimal):
    answer = game.attempt("note", headers={"Prefer": prefer}, text="Hello")

    assert answer.headers.get("preference-applied") == ("return=minimal" if minimal else None)
    assert (ok(answer)["events"] == []) == minimal


def test_a_retry_may_ask_for_more_or_less_than_the_first_request(game):
    def roll(**headers):
        return game.play("chronicle.roll", "ana", {"Idempotency-Key": "one"} | headers, character="mira", stat="wits")

    game.hero()
    game.play("chronicle.call_roll", character="mira", stat="will")
    game.play("chronicle.call_roll", character="mira", stat="wits")
    minimal, whole = roll(Prefer="return=minimal"), roll()

    assert all(whole[field] for field in ("command", "events", "lines", "prompts", "draws", "text"))
    assert minimal == whole | {"command": None, "events": [], "lines": [], "prompts": []}
    assert roll(Prefer="return=minimal") == minimal


def test_a_refusal_is_whole_even_if_less_was_asked_for(game):
    answer = game.attempt("chronicle.accept_roll", headers={"Prefer": "return=minimal"}, roll=1)

    assert (problem(answer, 409), answer.headers.get("preference-applied")) == ("roll_not_open", None)


def test_a_state_that_the_client_holds_is_not_sent_again(game):
    def read(tags, by="gm", **params):
        return game.request("GET", "/state", by, headers={"If-None-Match": tags}, params=params)

    unchanged = read('"1", W/"3"')
    assert (unchanged.status_code, unchanged.content, unchanged.headers["etag"]) == (304, b"", '"3"')
    assert read("*").status_code == 304

    hero = game.hero()["number"]
    assert read('"3"').status_code == 200
    game.play("undo", acts=[hero])
    assert ok(read(f'"{hero}"', at=hero, history="corrected"))["sheets"] == {}


@pytest.mark.parametrize("name", ["AC/DC", "a/b/c", "50%2F50", "What?"])
def test_a_sheet_is_found_by_any_name(game, name):
    game.hero(name=name)

    assert game.get(f"/state/sheets/{quote(name, safe='')}")["id"] == "mira"
    assert problem(game.request("GET", "/state/sheets/Nobody%2Felse"), 404) == "unknown_name"
