"""Real Postgres, PgBouncer and Redis for tests. Each is a context manager, and dies with the process that made it."""

import itertools
import os
import random
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

from service.postgres.account import Account
from service.postgres.binaries import find_program
from service.postgres.cluster import DATABASE, ROLE, Cluster
from service.postgres.conda import conda_programs
from service.postgres.lease import lease

HOST = "127.0.0.1"
# Below the range that outgoing connections draw from, so none takes a server's port while the server is down.
PORTS = range(12_000, 32_000)
_ports_given = set()
_program = cache(find_program)


def free_port():
    """A loopback port that nothing listens on, and that this process has not given out before."""
    while True:
        port = random.SystemRandom().choice(PORTS)
        with socket.socket() as probe, suppress(OSError):
            probe.bind((HOST, port))
            if port not in _ports_given:
                _ports_given.add(port)
                return port


def wait_until(condition, what, seconds=60):
    """Return the first true value of `condition()`. The limit only turns a hang into a failure."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.02)
    return value


def kill_with_children(pid, spare=None):
    """SIGKILL a process and its children. Postgres's children each lead a session, so no group holds them all."""
    os.kill(pid, signal.SIGSTOP)
    listing = Path(f"/proc/{pid}/task/{pid}/children")
    if listing.exists():
        children = listing.read_text()
    else:
        children = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True, text=True, check=False).stdout
    for victim in (*{int(child) for child in children.split()} - {spare}, pid):
        with suppress(ProcessLookupError):
            os.kill(victim, signal.SIGKILL)


class Server:
    """A server on a loopback port that stays the same over `stop()` or `kill()` and the next `start()`."""

    host = HOST

    def __init__(self):
        self.port = free_port()

    def __enter__(self):
        with ExitStack() as stack:
            self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="chronicler-test-")))
            self._prepare(stack)
            stack.callback(self.stop)
            self.start()
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._cleanup.close()


class Postgres(Server):
    """Fast by default. Ask for `durable` if commits must survive `kill()` or `stop()`, or to measure anything."""

    def __init__(self, *, durable=False, settings=None, follows=None):
        super().__init__()
        self._durable = durable
        self._settings = {"listen_addresses": HOST, **(settings or {})}
        self._follows = follows
        self._numbers = itertools.count(1)

    def _prepare(self, stack):
        self._cluster = Cluster(self.folder, port=self.port, durable=self._durable, settings=self._settings)
        stack.enter_context(lease(self._cluster))
        if self._follows:
            options = ["--write-recovery-conf", "--checkpoint=fast", "--no-sync", "--no-manifest"]
            copy = [_program("pg_basebackup"), *options, "-d", self._follows.url(), "-D", self.folder / "cluster"]
            subprocess.run(copy, check=True)

    def url(self, database=DATABASE):
        return f"postgresql://{ROLE}@{HOST}:{self.port}/{database}?sslmode=disable"

    def sql(self, *commands, database=DATABASE):
        """What psql prints. Each command is a transaction of its own."""
        options = ["--no-psqlrc", "--quiet", "-At", "-vON_ERROR_STOP=1", *(f"--command={one}" for one in commands)]
        psql = [_program("psql"), *options, self.url(database)]
        return subprocess.run(psql, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()

    def create_database(self, options=""):
        """Return the URL of a new, empty database."""
        name = f"test_{next(self._numbers)}"
        self.sql(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def set(self, setting, value):
        """For the whole server, and for standbys that are made from now on."""
        self.sql(f"ALTER SYSTEM SET {setting} = '{value}'", "SELECT pg_reload_conf()")
        wait_until(lambda: self.sql(f"SHOW {setting}") == value, f"{setting} to change")

    def standby(self):
        return Postgres(durable=self._durable, settings=self._settings, follows=self)

    def wait_for_standby(self, state):
        """Until one that is `sync` or `async` has all that was written."""
        written = self.sql("SELECT pg_current_wal_flush_lsn()")
        query = f"SELECT sync_state FROM pg_stat_replication WHERE flush_lsn >= '{written}'"
        wait_until(lambda: self.sql(query) == state, "the standby to catch up")

    def promote(self):
        self.sql("SELECT pg_promote(wait => false)")
        wait_until(lambda: self.sql("SELECT pg_is_in_recovery()") == "f", "the promotion")

    def start(self):
        self._cluster.start()

    def stop(self):
        self._cluster.stop()

    def kill(self):
        if pid := self._cluster.pid():
            kill_with_children(pid)
        wait_until(lambda: not self._cluster.is_running(), "Postgres to die")


class Daemon(Server):
    """A server that is one process."""

    _process = None

    def start(self):
        if self._process is not None:
            return
        with (self.folder / "log").open("ab") as log:
            self._process = self._account.spawn(self._command, log)
        # The pipe closes when this process dies, even by SIGKILL.
        watch = ["/bin/sh", "-c", 'read -r _; kill -9 "$0"', str(self._process.pid)]
        self._watchdog = subprocess.Popen(watch, stdin=subprocess.PIPE, start_new_session=True)
        wait_until(self._answers, f"{type(self).__name__} to start")

    def stop(self):
        self.kill()

    def kill(self):
        if self._process is not None:
            self._watchdog.kill()
            self._watchdog.communicate()
            self._process.kill()
            self._process.communicate()
            self._process = None

    @contextmanager
    def frozen(self):
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)

    def _answers(self):
        if self._process.poll() is not None:
            raise RuntimeError(f"{type(self).__name__} stopped while starting:\n{(self.folder / 'log').read_text()}")
        with suppress(OSError), socket.create_connection((HOST, self.port), timeout=1):
            return True
        return False


class Redis(Daemon):
    """Keeps nothing on disk, so it comes back empty."""

    def _prepare(self, stack):
        on_this_machine = shutil.which("redis-server") or shutil.which("valkey-server")
        program = on_this_machine or conda_programs("valkey-server") / "valkey-server"
        self._account = Account("ourselves", os.geteuid(), os.getegid())
        self._command = [program, "--bind", HOST, "--port", str(self.port), "--save", "", "--dir", self.folder]

    @property
    def url(self):
        return f"redis://{HOST}:{self.port}/0"


class PgBouncer(Daemon):
    """In transaction mode, before the server on the port `upstream`. Each transaction gets another connection."""

    def __init__(self, upstream):
        super().__init__()
        self._upstream = upstream

    @staticmethod
    def program():
        """None if the machine lacks it, since conda-forge has no build."""
        return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")

    def _prepare(self, stack):
        settings = self.folder / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\n* = host={HOST} port={self._upstream} user={ROLE}\n"
            f"[pgbouncer]\nlisten_addr = {HOST}\nlisten_port = {self.port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\nserver_round_robin = 1\nserver_login_retry = 0.1\n"
        )
        self._account = Account.for_postgres()
        self._account.take(self.folder)
        self._command = [self.program(), settings]

    def to(self, url):
        return url.replace(f":{self._upstream}/", f":{self.port}/")
