"""The private Postgres, with real processes that start, share, crash and are killed."""

import asyncio
import os
import shutil
import signal
import stat
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import asyncpg
import pytest

from service.postgres.account import Account
from service.postgres.child import IMPORT_ROOT
from service.postgres.cluster import Cluster
from service.postgres.postgres import EmbeddedPostgresError, find_program, private_postgres
from tests.support.servers import kill_with_children, wait_until

SERVICE = """
import signal, sys
from pathlib import Path
from service.postgres.postgres import private_postgres

signal.signal(signal.SIGINT, lambda *_: print("interrupted", flush=True))
with private_postgres(Path(sys.argv[1])) as url:
    print(url, flush=True)
    sys.stdin.read()
"""


def ask(url, query):
    async def fetch():
        connection = await asyncpg.connect(url)
        try:
            return await connection.fetchval(query)
        finally:
            await connection.close()

    # Not asyncio.run, which would unset the loop that other tests share.
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        return runner.run(fetch())


def started_at(url):
    with suppress(OSError, asyncpg.PostgresError, asyncpg.InterfaceError):
        return ask(url, "SELECT pg_postmaster_start_time()")
    return None


def next_line(process):
    return process.stdout.readline().strip()


def cluster_in(data_dir):
    return Cluster(data_dir / "postgres")


@contextmanager
def service(data_dir):
    """A process that uses the folder until its input closes, in a group of its own like a terminal's job."""
    command = [sys.executable, "-c", SERVICE, data_dir]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=IMPORT_ROOT, start_new_session=True, **pipes) as process:
        yield process


@pytest.fixture(scope="module")
def data_dir(tmp_path_factory):
    """Made in a hostile setting: a long, odd path under a closed folder, an ASCII locale, and stray PG* variables."""
    folder = tmp_path_factory.mktemp("closed") / ("a long name, with 'quotes' and é " * 4) / "data"
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {"LC_ALL": "POSIX", "PGPORT": "1", "PGDATA": "/nowhere", "PGHOST": "/nowhere"}.items():
            patch.setenv(name, value)
        with private_postgres(folder) as url:
            ask(url, "CREATE TABLE notes (text text)")
    return folder


def test_it_is_durable_utf8_and_off_the_network(data_dir):
    expected = {"server_encoding": "UTF8", "fsync": "on", "synchronous_commit": "on", "listen_addresses": ""}

    with private_postgres(data_dir) as url:
        assert {name: ask(url, f"SHOW {name}") for name in expected} == expected


def test_its_folders_are_private_and_those_above_are_left_alone(data_dir):
    with private_postgres(data_dir) as url:
        sockets = Path(ask(url, "SHOW unix_socket_directories").strip('"'))
        modes = {stat.S_IMODE(path.stat().st_mode) for path in (sockets, data_dir / "postgres", data_dir.parents[1])}

    assert modes == {0o700}
    assert not sockets.exists()


def test_only_the_owner_may_connect(data_dir):
    """Under root, Postgres runs as `nobody`, who can reach the socket and must still be refused."""
    account = Account.for_postgres()
    with private_postgres(data_dir) as url:
        psql = account.spawn([find_program("psql"), "-X", "-c", "SELECT 'let in'", url], subprocess.PIPE)
        answer = psql.communicate()[0]

    assert (b"Peer authentication failed" if account.stands_in_for_root else b"let in") in answer


def test_a_second_process_shares_the_server_and_the_last_to_leave_stops_it(data_dir):
    with service(data_dir) as first:
        first_url = next_line(first)
        born = ask(first_url, "SELECT pg_postmaster_start_time()")
        with private_postgres(data_dir) as url:
            first.communicate()
            assert (url, started_at(url)) == (first_url, born)

    assert not cluster_in(data_dir).is_running()


def test_processes_that_start_together_on_a_new_folder_get_one_server(tmp_path):
    with service(tmp_path) as first, service(tmp_path) as second:
        url = next_line(first)
        assert next_line(second) == url
        assert ask(url, "SELECT current_database()") == "chronicler"


def test_it_stops_when_the_service_is_killed(data_dir):
    with service(data_dir) as process:
        assert started_at(next_line(process))
        os.killpg(process.pid, signal.SIGKILL)

    wait_until(lambda: not cluster_in(data_dir).is_running(), "the watchdog to stop Postgres")


def test_ctrl_c_leaves_it_up_until_the_service_has_stopped(data_dir):
    with service(data_dir) as process:
        url = next_line(process)
        born = ask(url, "SELECT pg_postmaster_start_time()")
        os.killpg(process.pid, signal.SIGINT)

        assert next_line(process) == "interrupted"
        assert started_at(url) == born


@pytest.mark.parametrize("postgres_too", [False, True])
def test_it_starts_again_after_the_service_and_its_watchdog_are_killed(data_dir, postgres_too):
    with service(data_dir) as process:
        ask(next_line(process), f"INSERT INTO notes VALUES ('kept {postgres_too}')")
        cluster = cluster_in(data_dir)
        os.kill(process.pid, signal.SIGSTOP)
        if postgres_too:
            kill_with_children(cluster.pid())
        kill_with_children(process.pid, spare=cluster.pid())

    with private_postgres(data_dir) as url:
        assert ask(url, f"SELECT count(*) FROM notes WHERE text = 'kept {postgres_too}'") == 1
    assert not cluster.is_running()


def test_it_comes_back_under_the_same_url_if_it_dies(data_dir):
    with private_postgres(data_dir) as url:
        born = started_at(url)
        ask(url, "INSERT INTO notes VALUES ('before the crash 🎲')")
        os.kill(cluster_in(data_dir).pid(), signal.SIGKILL)

        wait_until(lambda: started_at(url) not in (None, born), "a new server")

        assert ask(url, "SELECT count(*) FROM notes WHERE text = 'before the crash 🎲'") == 1


def test_a_copy_of_a_live_folder_gets_a_server_of_its_own(data_dir, tmp_path):
    """The copy has a pid file that names a living process, as a folder may after a reboot."""
    with private_postgres(data_dir) as original:
        born = started_at(original)
        shutil.copytree(data_dir, tmp_path / "copy")
        with private_postgres(tmp_path / "copy") as copy:
            assert started_at(copy) > born
        assert started_at(original) == born


def test_it_starts_after_being_killed_while_making_its_data(tmp_path):
    with service(tmp_path) as process:
        wait_until((tmp_path / "postgres/cluster.new/PG_VERSION").exists, "initdb to begin")
        kill_with_children(process.pid)

    with private_postgres(tmp_path) as url:
        assert ask(url, "SELECT current_database()") == "chronicler"


def test_a_server_that_cannot_start_says_why(data_dir):
    settings = data_dir / "postgres/cluster/postgresql.conf"
    before = settings.read_text()
    settings.write_text(before + "no_such_setting = 1\n")
    try:
        with pytest.raises(EmbeddedPostgresError, match="no_such_setting"), private_postgres(data_dir):
            pass
    finally:
        settings.write_text(before)


def test_damaged_data_is_reported_and_kept(tmp_path):
    precious = tmp_path / "postgres/cluster/base"
    precious.mkdir(parents=True)

    with pytest.raises(EmbeddedPostgresError, match="PG_VERSION"), private_postgres(tmp_path):
        pass

    assert precious.exists()


def test_a_data_folder_that_is_a_file_is_reported(tmp_path):
    (tmp_path / "file").touch()

    with pytest.raises(EmbeddedPostgresError, match="Cannot run Postgres in"), private_postgres(tmp_path / "file"):
        pass
