"""What each release stored opens, whole, in this one: its database, its backups and its exports."""

import json
import subprocess

import pytest

from service.audit.receipts import claim_in, keys_in
from service.postgres.postgres import find_program
from tests.support.exports import imported, verified
from tests.support.frozen import FROZEN, FROZEN_GAMES, RELEASES, frozen_export, frozen_json, unpacked
from tests.support.service import Game, Service, chronicler, ok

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


def assert_shown(game, expected):
    for reading in expected["states"]:
        assert list(differences(reading["state"], game.state(**reading["query"]))) == [], reading["query"]


def assert_whole(game, expected):
    assert_shown(game, expected)
    acts = game.acts()
    assert acts[expected["head"] - 1]["hash"] == expected["hash"]
    # It can be played on, and ruled on as far back as its beginning.
    assert game.preview("rewind", to=10)["undone"]
    assert game.play("note", text="And on we go")["number"] == len(acts) + 1


def assert_all_there(release, database_url, moved=frozenset()):
    with Service(database_url) as service:
        for read in frozen_json(release, "beside")["reads"] if release != "v1" else ():
            answer = ok(service.request("GET", read["path"], read["secret"]))
            assert set(differences(read["answer"], answer)) <= moved, read["path"]
        for expected in frozen_json(release, "expected").values():
            game = Game(service, expected["id"], expected["tokens"])
            assert_whole(game, expected)
            retried = game.play("note", "ana", {"Idempotency-Key": "frozen"}, text="Sent twice")
            assert retried["number"] == expected["head"]
            assert game.get("/analytics/dice")["rows"]
            assert [act["number"] for act in game.acts(q="sent twice")] == [expected["head"]]


@pytest.mark.parametrize("release", RELEASES)
def test_its_database_is_migrated_and_served(postgres, release):
    url = postgres.create_database()
    load = [find_program("psql"), "--no-psqlrc", "--quiet", "--set", "ON_ERROR_STOP=1", url]
    subprocess.run(load, input=unpacked(release, "database.sql"), capture_output=True, check=True)

    assert_all_there(release, url)


@pytest.mark.parametrize("release", RELEASES)
def test_its_backup_is_restored(postgres, release):
    url = postgres.create_database()
    chronicler("restore", FROZEN / release / "backup.bin", database_url=url)

    # A restore rotates the seeds, which is one more act.
    assert_all_there(release, url, moved={"/head", "/at", "/seed", "/webhooks/0/behind"})


@pytest.mark.parametrize(("release", "ruleset"), FROZEN_GAMES)
def test_its_export_verifies_and_imports(service, release, ruleset):
    export = unpacked(release, f"{ruleset}.ndjson")

    verified(export)
    assert_whole(imported(service, export), frozen_json(release, "expected")[ruleset])


@pytest.mark.parametrize("ruleset", RELEASES["v1.1"])
def test_its_export_of_the_older_version_imports_too(service, ruleset):
    game = imported(service, frozen_export(ruleset, "v1.1"))

    assert_shown(game, frozen_json("v1.1", "expected")[ruleset]["version-1"])


def test_a_players_export_still_holds_against_their_receipt():
    beside = frozen_json("v1.1", "beside")

    claim = claim_in(beside["receipt"], keys_in(json.dumps(beside["keys"]).encode()))
    header = verified(unpacked("v1.1", "player.ndjson")).header

    assert (claim.number, claim.hash) == (header.acts, header.hash)


def test_a_lost_or_changed_value_is_noticed_and_an_added_field_is_not():
    old = {"sheets": {"mira": {"hp": 9, "luck": 1}}, "debts": [1]}

    assert list(differences(old, old | {"weather": "rain"})) == []
    assert list(differences(old, {"sheets": {"mira": {"hp": 8}, "oren": {}}, "debts": []})) == [
        "/sheets",
        "/sheets/mira/hp",
        "/sheets/mira/luck",
        "/debts",
    ]
