"""Real Postgres and Redis servers for tests. Each is a context manager, and dies with the process that made it."""

import itertools
import os
import random
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from service.postgres.binaries import find_program
from service.postgres.cluster import DATABASE, ROLE, Cluster
from service.postgres.conda import conda_programs
from service.postgres.lease import lease

HOST = "127.0.0.1"
# Below the range that outgoing connections draw from, so none takes a server's port while the server is down.
PORTS = range(12_000, 32_000)
_ports_given = set()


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

    def __init__(self, *, durable=False, settings=None):
        super().__init__()
        self._durable = durable
        self._settings = {"listen_addresses": HOST, **(settings or {})}
        self._numbers = itertools.count(1)

    def _prepare(self, stack):
        self._cluster = Cluster(self.folder, port=self.port, durable=self._durable, settings=self._settings)
        stack.enter_context(lease(self._cluster))
        self._psql = find_program("psql")

    def url(self, database=DATABASE):
        return f"postgresql://{ROLE}@{HOST}:{self.port}/{database}?sslmode=disable"

    def create_database(self):
        """Return the URL of a new, empty database."""
        name = f"test_{next(self._numbers)}"
        command = [self._psql, "--no-psqlrc", "--quiet", "--command", f"CREATE DATABASE {name}", self.url()]
        subprocess.run(command, check=True)
        return self.url(name)

    def start(self):
        self._cluster.start()

    def stop(self):
        self._cluster.stop()

    def kill(self):
        if pid := self._cluster.pid():
            kill_with_children(pid)
        wait_until(lambda: not self._cluster.is_running(), "Postgres to die")


class Redis(Server):
    """Keeps nothing on disk, so it comes back empty."""

    def _prepare(self, stack):
        on_this_machine = shutil.which("redis-server") or shutil.which("valkey-server")
        self._program = on_this_machine or conda_programs("valkey-server") / "valkey-server"
        self._process = None

    @property
    def url(self):
        return f"redis://{HOST}:{self.port}/0"

    def start(self):
        if self._process is not None:
            return
        options = ["--bind", HOST, "--port", str(self.port), "--save", "", "--logfile", "redis.log"]
        self._process = subprocess.Popen([self._program, *options], cwd=self.folder, start_new_session=True)
        # The pipe closes when this process dies, even by SIGKILL.
        watch = ["/bin/sh", "-c", 'read -r _; kill -9 "$0"', str(self._process.pid)]
        self._watchdog = subprocess.Popen(watch, stdin=subprocess.PIPE, start_new_session=True)
        wait_until(self._answers, "Redis to start")

    def stop(self):
        self._end(signal.SIGTERM)

    def kill(self):
        self._end(signal.SIGKILL)

    def _end(self, how):
        if self._process is not None:
            self._watchdog.kill()
            self._watchdog.communicate()
            self._process.send_signal(how)
            self._process.wait()
            self._process = None

    def _answers(self):
        if self._process.poll() is not None:
            raise RuntimeError(f"Redis stopped while starting:\n{(self.folder / 'redis.log').read_text()}")
        with suppress(OSError), socket.create_connection((HOST, self.port), timeout=1) as connection:
            connection.sendall(b"PING\r\n")
            return connection.recv(16).startswith(b"+PONG")
        return False
