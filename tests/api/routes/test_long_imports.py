"""A long file is read, tried and stored a page at a time, and a large one is checked by a second process."""

import gzip
import json
from random import Random

import pytest

from service.engine.history import PAGE
from service.rules.testing import OfflineGame
from service.runtime.settings import ServiceSettings
from service.store.database import Database
from service.transfer.checking import LARGE_FILE
from tests.support.exports import edited, export_of, file_of, forged, imported
from tests.support.service import Service, problem

BLANK_LINES = (b" " * 1023 + b"\n") * (LARGE_FILE // 1024)
FORMS = {
    "small": file_of,
    "large": lambda lines: file_of(lines) + BLANK_LINES,
    "large and gzipped": lambda lines: gzip.compress(file_of(lines) + BLANK_LINES, 1),
}
EARLY, LATE = 30, PAGE + 20


@pytest.fixture(scope="module")
def played():
    """Its ruling, on the second page, reaches into the first."""
    game, rng = OfflineGame("chronicle", seed=1), Random(1)
    while game.head < EARLY - 1:
        game.bot_move(rng)
    while game.head < LATE:
        game.play("note", text=f"Act {game.head + 1}")
    game.play("undo", acts=[EARLY])
    game.play("rotate_seeds")
    return game


@pytest.fixture(scope="module")
def own_service(postgres):
    with Service(postgres.create_database()) as service:
        yield service


@pytest.mark.parametrize("form", FORMS)
def test_every_act_arrives_as_it_was_exported(service, played, form):
    lines = export_of(played)

    game = imported(service, FORMS[form](lines))

    again = [json.loads(line) for line in game.request("GET", "/export").text.splitlines()]
    assert again[1:-1] == lines[1:]


def by_a_stranger(lines):
    return forged(lines, EARLY, lambda act: act.update(member="zed"))


@pytest.mark.parametrize("form", ["small", "large"])
@pytest.mark.parametrize(
    ("spoil", "act", "words"),
    [
        (lambda lines: lines[:LATE], LATE, "cut short"),
        (lambda lines: edited(lines, LATE, text="Mira wins."), LATE, "checksum"),
        (
            lambda lines: forged(lines, LATE, lambda act: act["command"].update(text="a\0b")),
            LATE,
            "The line holds a NUL",
        ),
        (by_a_stranger, EARLY, "not at the table"),
        (lambda lines: edited(by_a_stranger(lines), LATE, text="Mira wins."), LATE, "checksum"),
    ],
)
async def test_a_bad_file_is_refused_at_its_line_and_leaves_nothing(own_service, played, form, spoil, act, words):
    file = FORMS[form](spoil(export_of(played)))

    answer = own_service.request("POST", "/v1/imports", own_service.key, content=file)

    assert problem(answer, 422) == "invalid_export"
    assert words in answer.json()["detail"]
    assert answer.json()["act"] == act
    assert answer.json()["line"] == act + 1 or words == "cut short"
    async with Database.opened(ServiceSettings(database_url=own_service.database_url)) as database:
        assert not await database.fetch("SELECT FROM games UNION SELECT FROM acts UNION SELECT FROM snapshots")
