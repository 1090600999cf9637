"""What version 1 stored opens, whole, in this release: its database, its backups and its exports."""

import gzip
import json
import subprocess
from pathlib import Path

import pytest

from service.postgres.postgres import find_program
from tests.support.exports import imported, verified
from tests.support.service import Game, Service, chronicler

FROZEN = Path(__file__).parent / "v1"


def unpacked(name):
    return gzip.decompress((FROZEN / name).read_bytes())


EXPECTED = json.loads(unpacked("expected.json.gz"))
# A later release may add fields, and word things better.
WORDING = {"text", "label"}
BY_ID = {"sheets", "members"}


def differences(old, new, path=""):
    if isinstance(old, dict) and isinstance(new, dict):
        if path.removeprefix("/") in BY_ID and old.keys() != new.keys():
            yield path
        for key, value in old.items():
            if not (path.startswith("/prompts") and key in WORDING):
                yield from differences(value, new.get(key, ...), f"{path}/{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (one, other) in enumerate(zip(old, new, strict=True)):
            yield from differences(one, other, f"{path}/{index}")
    elif old != new:
        yield path


def assert_whole(game, expected):
    for reading in expected["states"]:
        assert list(differences(reading["state"], game.state(**reading["query"]))) == [], reading["query"]
    acts = game.acts()
    assert acts[expected["head"] - 1]["hash"] == expected["hash"]
    # It can be played on, and ruled on as far back as its beginning.
    assert game.preview("rewind", to=10)["undone"]
    assert game.play("note", text="And on we go")["number"] == len(acts) + 1


def assert_all_there(database_url):
    with Service(database_url) as service:
        for expected in EXPECTED.values():
            game = Game(service, expected["id"], expected["tokens"])
            assert_whole(game, expected)
            retried = game.play("note", "ana", {"Idempotency-Key": "frozen"}, text="Sent twice")
            assert retried["number"] == expected["head"]
            assert game.get("/analytics/dice")["rows"]


def test_its_database_is_migrated_and_served(postgres):
    url = postgres.create_database()
    load = [find_program("psql"), "--no-psqlrc", "--quiet", "--set", "ON_ERROR_STOP=1", url]
    subprocess.run(load, input=unpacked("database.sql.gz"), capture_output=True, check=True)

    assert_all_there(url)


def test_its_backup_is_restored(postgres):
    url = postgres.create_database()
    chronicler("restore", FROZEN / "backup.bin", database_url=url)

    assert_all_there(url)


@pytest.mark.parametrize("ruleset", EXPECTED)
def test_its_export_verifies_and_imports(service, ruleset):
    export = unpacked(f"{ruleset}.ndjson.gz")

    verified(export)
    assert_whole(imported(service, export), EXPECTED[ruleset])


def test_a_lost_or_changed_value_is_noticed_and_an_added_field_is_not():
    old = {"sheets": {"mira": {"hp": 9, "luck": 1}}, "debts": [1]}

    assert list(differences(old, old | {"weather": "rain"})) == []
    assert list(differences(old, {"sheets": {"mira": {"hp": 8}, "oren": {}}, "debts": []})) == [
        "/sheets",
        "/sheets/mira/hp",
        "/sheets/mira/luck",
        "/debts",
    ]
