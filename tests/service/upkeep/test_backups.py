"""`chronicler backup` and `chronicler restore`."""

import gzip
import io
import json
import stat
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pytest

from service.audit.verifying import Verification
from service.runtime.settings import ServiceSettings
from service.store import schema, tables
from service.store.database import Database
from service.upkeep.backups.format import CHUNK, BackupError, BackupReader
from service.upkeep.backups.restoring import restore
from service.upkeep.backups.saving import back_up
from tests.support.service import Service, chronicler, ok

# Written by release 1.0.0. Every later release must restore it, so it is never made again.
FIRST_RELEASE = Path(__file__).with_name("version-1.backup")


def opened(url):
    return Database.opened(ServiceSettings(database_url=url))


async def restored(database, content, replace=False, reveal_seeds=False):
    return await restore(database, BackupReader(io.BytesIO(content)), replace=replace, reveal_seeds=reveal_seeds)


async def rows_in(database):
    return {table: sorted(map(repr, await database.fetch(f"SELECT * FROM {table}"))) for table in tables.KEPT}


def dice_in(game):
    verification = Verification(io.BufferedReader(io.BytesIO(game.request("GET", "/export").content)))
    list(verification)
    return verification.dice


def rewritten(content, old, new):
    text = gzip.decompress(content)
    assert old in text
    return gzip.compress(text.replace(old, new, 1))


@pytest.fixture(scope="module")
def original(postgres):
    with Service(postgres.create_database()) as service:
        yield service


@pytest.fixture(scope="module")
def saved(original, tmp_path_factory):
    """A game, and a backup that was taken while another was being played."""
    game, busy = original.new_game(), original.new_game()
    game.hero()
    game.play("chronicle.roll", "ana", character="mira", stat="agility", accept=True)
    game.play("note", text="A tab\t, a line\n\\.\nand Šakal", visibility="blind", headers={"Idempotency-Key": "k"})
    game.play("undo", acts=[game.play("note", text="A slip")["number"]])
    for _ in range(CHUNK // 10_000):
        busy.play("note", text="Long. " * 1600)
    file = tmp_path_factory.mktemp("backups") / "chronicler.backup"
    with ThreadPoolExecutor() as pool:
        backing_up = pool.submit(chronicler, "backup", file, database_url=original.database_url)
        while not wait([backing_up], timeout=0.02).done:
            busy.play("rotate_seeds")
        backing_up.result()
    return game, busy, file


@pytest.fixture(scope="module")
async def occupied(postgres):
    async with opened(postgres.create_database()) as database:
        await restored(database, FIRST_RELEASE.read_bytes())
        yield database


def test_a_backup_is_for_its_owner_alone(saved):
    assert stat.S_IMODE(saved[2].stat().st_mode) == 0o600


def test_a_private_postgres_of_the_newest_version_takes_a_backup_with_ids_and_credentials(saved, tmp_path):
    game, busy, file = saved
    chronicler("restore", file, "--data-dir", tmp_path, postgres_bin="download")

    assert (tmp_path / "postgres" / "cluster" / "PG_VERSION").read_text() == "18\n"
    with Service(None, "--data-dir", tmp_path, postgres_bin="download", api_key=None) as copy:
        *kept, rotation = game.on(copy).acts()
        assert kept == game.acts()
        assert (rotation["command"], rotation["member"], rotation["via"]) == ({"type": "rotate_seeds"}, None, "server")
        assert rotation["events"][-1]["retired"] is None
        assert game.on(copy).state("ana")["sheets"] == game.state("ana")["sheets"]
        assert len(ok(copy.request("GET", "/v1/games", game.service.key))["games"]) == 2
        retried = {"text": kept[-3]["command"]["text"], "visibility": "blind", "headers": {"Idempotency-Key": "k"}}
        assert game.on(copy).play("note", **retried)["hash"] == kept[-3]["hash"]
        assert dice_in(game.on(copy)).unrevealed == len(kept[-4]["events"][0]["faces"])
        *so_far, _ = busy.on(copy).acts()
        assert so_far == busy.acts()[: len(so_far)]


async def test_replacing_takes_a_running_node_and_its_listeners_back_to_the_backup(original, saved):
    game, erased, file = saved
    head = game.state()["at"]
    ok(original.request("DELETE", f"/v1/games/{erased.id}", original.key))
    with game.stream("ana") as stream:
        next(stream)
        # Just one, so that the restored log is as long as the one that it replaces.
        game.play("note", text="Lost")
        last = next(stream)

        async with opened(original.database_url) as database:
            await restored(database, file.read_bytes(), replace=True, reveal_seeds=True)

        message = next(stream)
    assert (message["event"], message["data"]["at"]) == ("state", head + 1)
    with erased.stream() as revived:
        assert next(revived)["event"] == "state"
    game.play("note", text="Played anew")
    with game.stream("ana", headers={"Last-Event-ID": last["id"]}) as resumed:
        assert next(resumed)["data"] == game.state("ana")
    dice = dice_in(game)
    assert (dice.checked > 0, dice.unrevealed) == (True, 0)


async def test_a_database_that_is_in_use_is_not_overwritten_unasked(occupied, saved):
    before = await rows_in(occupied)

    with pytest.raises(BackupError, match="--replace"):
        await restored(occupied, saved[2].read_bytes())

    assert await rows_in(occupied) == before


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda content: content[:20], "cut short"),
        (lambda content: content[: len(content) // 2], "cut short"),
        (lambda content: content[:-1], "cut short"),
        (lambda content: content[:-8] + bytes(4) + content[-4:], "damaged"),
        (lambda content: gzip.compress(gzip.decompress(content)[:-3]), "cut short"),
        (lambda content: content + content, "damaged"),
        (lambda content: rewritten(content, b"\ndefault\t", b"\nanother\t"), "damaged"),
        (lambda content: rewritten(content, b'"table":"tokens"', b'"table":"pg_authid"'), "damaged"),
        (lambda content: rewritten(content, b'"version":1', b'"version":2'), "version 2"),
        (lambda content: rewritten(content, b"0001_games", b"9999_later"), "newer release"),
        (lambda content: b"", "not a file from"),
        (lambda content: b'{"format": "chronicler-export", "version": 1}\n', "not a file from"),
        (lambda content: gzip.compress(b"-- PostgreSQL database dump\n"), "not a file from"),
    ],
)
async def test_a_bad_file_is_refused_and_replaces_nothing(occupied, spoil, complaint):
    before = await rows_in(occupied)

    with pytest.raises(BackupError, match=complaint):
        await restored(occupied, spoil(FIRST_RELEASE.read_bytes()), replace=True)

    assert await rows_in(occupied) == before


async def test_the_first_releases_backup_still_restores_every_act(occupied):
    header, *lines = gzip.decompress(FIRST_RELEASE.read_bytes()).decode().splitlines()
    sections = [section["table"] for section in json.loads(header)["sections"]]
    acts = "\n".join(lines).split("\n\\.")[sections.index("acts")]
    stored = [row["hash"].hex() for row in await occupied.fetch("SELECT hash FROM acts WHERE member IS NOT NULL")]

    assert len(stored) == len(acts.strip().splitlines())
    assert all(hash_ in acts for hash_ in stored)


async def test_a_backup_of_an_older_schema_is_migrated_and_other_peoples_tables_stay(postgres):
    first, file = next(iter(schema.migrations())), io.BytesIO()
    async with opened(postgres.create_database()) as database:
        with pytest.raises(BackupError, match="never been used"):
            await back_up(database, file)
        async with database.transaction() as connection:
            await schema.apply_missing(connection, [first])
            await connection.execute("CREATE TABLE theirs AS SELECT 1 AS one")
        await back_up(database, file)

        await restored(database, file.getvalue())

        assert await schema.migrate(database) == []
        assert len(await database.fetch("SELECT FROM theirs")) == 1


async def test_every_table_is_backed_up_unless_it_can_be_made_again(occupied):
    found = {row[0] for row in await occupied.fetch("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")}

    left_out = found - set(tables.KEPT)
    assert {name for name in left_out if not name.endswith("_tallies")} == {
        "snapshots",
        "checkpoints",
        "migrations",
        "search_indexes",
        "search_blocks",
    }
    assert found - set(tables.made_by_migrations("TABLE")) == {"migrations"}


def test_a_failed_backup_says_why_and_leaves_the_last_one(postgres, tmp_path):
    file = tmp_path / "chronicler.backup"
    file.write_text("Yesterday's")

    done = chronicler("backup", file, database_url=postgres.url("absent"), check=False)

    assert (done.returncode, file.read_text(), list(tmp_path.iterdir())) == (1, "Yesterday's", [file])
    assert "does not exist" in done.stderr
