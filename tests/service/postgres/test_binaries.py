"""Which Postgres programs are chosen, and how they are installed when the machine has none."""

import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from service.postgres import binaries, conda
from service.postgres.account import Account
from service.postgres.binaries import DOWNLOADED_MAJOR, SETTING, find_binaries, find_program
from service.postgres.postgres import EmbeddedPostgresError, private_postgres


@pytest.fixture
def open_folder(monkeypatch):
    """Unlike `tmp_path`, a folder that `nobody` can enter."""
    monkeypatch.delenv(SETTING, raising=False)
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        Path(name).chmod(0o755)
        yield Path(name).resolve()


def installation(parent, version, programs=("postgres", "initdb")):
    """Programs that only know their version, which is all that choosing asks of them."""
    folder = parent / version
    folder.mkdir()
    folder.chmod(0o755)
    for program in programs:
        (folder / program).write_text(f"#!/bin/sh\necho '{program} (PostgreSQL) {version}'\n")
        (folder / program).chmod(0o755)
    return folder


def test_the_first_suitable_installation_is_chosen(open_folder, monkeypatch):
    old, current = installation(open_folder, "13.9"), installation(open_folder, "16.2")
    full = installation(open_folder, "15.1", ["postgres", "initdb", "pgbench"])
    monkeypatch.setenv("PATH", str(old))
    monkeypatch.setattr(binaries, "USUAL_PLACES", [f"{open_folder.relative_to('/')}/*"])

    assert find_binaries().folder == current
    assert find_binaries(major=15).folder == full
    assert find_program("pgbench") == full / "pgbench"


@pytest.mark.parametrize(
    ("version", "programs", "complaint"),
    [
        ("13.9", ["postgres", "initdb"], "14 or later"),
        ("17beta1", ["postgres", "initdb"], "holds Postgres 17, but the data needs Postgres 16"),
        ("16.2", ["postgres"], "no `initdb`"),
    ],
)
def test_a_setting_that_does_not_suit_the_data_is_an_error(open_folder, monkeypatch, version, programs, complaint):
    monkeypatch.setenv(SETTING, str(installation(open_folder, version, programs)))
    (open_folder / "postgres/cluster").mkdir(parents=True)
    (open_folder / "postgres/cluster/PG_VERSION").write_text("16\n")

    with pytest.raises(EmbeddedPostgresError, match=f"{SETTING}.*{complaint}"), private_postgres(open_folder):
        pass


def test_a_machine_without_postgres_gets_one_from_conda_forge(tmp_path, monkeypatch):
    monkeypatch.delenv(SETTING, raising=False)
    monkeypatch.setenv("PATH", os.devnull)
    monkeypatch.setattr(binaries, "USUAL_PLACES", [])

    with private_postgres(tmp_path):
        assert conda.cache_folder() in find_program("pg_dump").parents
        assert int((tmp_path / "postgres/cluster/PG_VERSION").read_text()) == DOWNLOADED_MAJOR


def test_the_cache_is_one_that_postgres_can_run_from(tmp_path, monkeypatch):
    monkeypatch.setenv("CHRONICLER_CACHE_DIR", str(tmp_path))

    assert conda.cache_folder() == (conda.SYSTEM_CACHE if Account.for_postgres().stands_in_for_root else tmp_path)


def test_an_interrupted_install_is_done_again_once_for_all_who_wait(open_folder, monkeypatch, capfd):
    # Sharing the real cache's downloads keeps this quick.
    downloads = conda.conda_programs("valkey-server").parents[1] / "downloads"
    (open_folder / "downloads").symlink_to(downloads)
    monkeypatch.setenv("CHRONICLER_CACHE_DIR", str(open_folder))
    leftover = open_folder / "valkey-server/half-written"
    leftover.mkdir(parents=True)
    capfd.readouterr()

    with ThreadPoolExecutor() as pool:
        (folder,) = set(pool.map(conda.conda_programs, ["valkey-server"] * 3))

    printed = capfd.readouterr()
    assert (folder / "valkey-server").exists()
    assert not leftover.exists()
    assert (printed.out, printed.err.count("Installed valkey-server")) == ("", 1)


def test_a_failed_install_is_reported_and_not_taken_for_whole(open_folder, monkeypatch):
    monkeypatch.setenv("CHRONICLER_CACHE_DIR", str(open_folder))
    (open_folder / "downloads").touch()

    for _ in range(2):
        with pytest.raises(EmbeddedPostgresError, match="Could not install postgresql 16"):
            conda.conda_programs("postgresql", 16)
