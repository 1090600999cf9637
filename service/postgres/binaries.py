"""Find Postgres programs: the machine's own if they suit, else conda-forge's."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from service.postgres.account import Account
from service.postgres.conda import conda_programs
from service.postgres.errors import EmbeddedPostgresError

SETTING = "CHRONICLER_POSTGRES_BIN"
OLDEST_MAJOR = 14
DOWNLOADED_MAJOR = 18
USUAL_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "usr/libexec/postgresql*",
    "usr/local/pgsql/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
    "opt/local/lib/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)


@dataclass(frozen=True)
class Binaries:
    folder: Path
    major: int


def find_program(name: str, major: int | None = None) -> Path:
    """Find one of Postgres's programs, such as `pg_dump` or `pgbench`, of the given major version or any."""
    return find_binaries(major, also=[name]).folder / name


def find_binaries(major: int | None = None, also: Sequence[str] = ()) -> Binaries:
    """Find a server of the given major version, or of any that is supported, with the programs `also` beside it."""
    programs = ("postgres", "initdb", *also)
    setting = os.environ.get(SETTING, "")
    if setting not in ("", "download"):
        try:
            return _examine(Path(setting).expanduser().resolve(), major, programs)
        except EmbeddedPostgresError as error:
            raise EmbeddedPostgresError(f"{SETTING} cannot be used. {error}") from None
    if not setting:
        for folder in _folders_on_this_machine():
            try:
                return _examine(folder, major, programs)
            except EmbeddedPostgresError:
                continue
    return _examine(conda_programs("postgresql", major or DOWNLOADED_MAJOR), major, programs)


def _folders_on_this_machine() -> Iterator[Path]:
    if server := shutil.which("postgres"):
        yield Path(server).resolve().parent
    if pg_config := shutil.which("pg_config"):
        answer = subprocess.run([pg_config, "--bindir"], capture_output=True, check=False)
        if answer.returncode == 0:
            yield Path(os.fsdecode(answer.stdout.strip()))
    for pattern in USUAL_PLACES:
        yield from sorted(Path("/").glob(pattern), reverse=True)


def _examine(folder: Path, wanted: int | None, programs: Sequence[str]) -> Binaries:
    for program in programs:
        if not os.access(folder / program, os.X_OK):
            raise EmbeddedPostgresError(f"{folder} has no `{program}` program.")
    major = _major_version(folder / "postgres")
    if major < OLDEST_MAJOR:
        raise EmbeddedPostgresError(f"{folder} holds Postgres {major}; {OLDEST_MAJOR} or later is needed.")
    if wanted not in (None, major):
        raise EmbeddedPostgresError(f"{folder} holds Postgres {major}, but the data needs Postgres {wanted}.")
    return Binaries(folder, major)


def _major_version(server: Path) -> int:
    # Asking as the account that will run the server also proves that it can.
    account = Account.for_postgres()
    try:
        answer = account.spawn([server, "--version"], subprocess.PIPE).communicate()[0].decode(errors="replace")
    except OSError as error:
        raise EmbeddedPostgresError(f"The user {account.name} cannot run {server}: {error.strerror}.") from None
    if version := re.search(r"\(PostgreSQL\) (\d+)", answer):
        return int(version[1])
    raise EmbeddedPostgresError(f"{server} does not run as Postgres does: {answer.strip()}")
