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
