"""One Postgres cluster in a folder: make it, start it, stop it. Callers take turns; see `lease.turn`."""

import os
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from service.postgres.account import Account, user_name
from service.postgres.binaries import Binaries, find_binaries
from service.postgres.errors import EmbeddedPostgresError
from service.postgres.locks import is_held, locked
from service.postgres.pid_file import PidFile
from service.postgres.sockets import SocketFolder

ROLE = DATABASE = "chronicler"
POLL_SECONDS = 0.02
START_SECONDS = 300  # long enough to replay a full write-ahead log on a slow disk
STOP_SECONDS = 30
LOG_BYTES = 5_000_000


class Cluster:
    def __init__(
        self, home: Path, *, port: int = 5432, durable: bool = True, settings: Mapping[str, str] | None = None
    ) -> None:
        self.home = home
        self.port = port
        self.log = home / "postgres.log"
        self._data = home / "cluster"
        self._pid_file = self._data / "postmaster.pid"
        # Every Postgres process inherits this lock, so it is free just when the last of them is gone.
        self._alive = home / "server.lock"
        self._account = Account.for_postgres()
        self.sockets = SocketFolder(home, self._account)
        self._durable = durable
        self._settings = settings or {}

    def is_running(self) -> bool:
        return is_held(self._alive)

    def pid(self) -> int | None:
        return PidFile.read(self._pid_file).pid if self.is_running() else None

    def start(self) -> None:
        """Return once a server takes connections, be it a new one or one that was there already."""
        launched = False
        deadline = time.monotonic() + START_SECONDS
        while not (PidFile.read(self._pid_file).ready and self.sockets.answers(self.port, ROLE)):
            if not self.is_running():
                if launched:
                    raise self._failure("Postgres stopped while starting")
                self._launch()
                launched = True
                deadline = time.monotonic() + START_SECONDS
            elif time.monotonic() > deadline:
                raise self._failure(f"Postgres did not answer in {self.sockets.recorded()} within {START_SECONDS} s")
            time.sleep(POLL_SECONDS)

    def stop(self) -> None:
        """Ask for a fast shutdown, then an immediate one. Neither loses a committed transaction."""
        for request in (signal.SIGINT, signal.SIGQUIT) if self._durable else (signal.SIGQUIT,):
            asked = False
            deadline = time.monotonic() + STOP_SECONDS
            while self.is_running() and time.monotonic() < deadline:
                if not asked and (pid := self.pid()):
                    with suppress(ProcessLookupError):
                        os.kill(pid, request)
                    asked = True
                time.sleep(POLL_SECONDS)
        if self.is_running():
            raise self._failure("Postgres did not stop")
        self.sockets.remove()

    def _launch(self) -> None:
        binaries = find_binaries(self._major_version())
        if self.log.exists() and self.log.stat().st_size > LOG_BYTES:
            self.log.replace(self.log.with_suffix(".log.old"))
        if not self._data.exists():
            self._initialise(binaries)
        # A folder that was copied or unpacked comes with another owner and mode.
        self._account.take(self._data)
        self._data.chmod(0o700)
        # Postgres would refuse to start if the pid in a stale file were now a zombie's or another program's.
        if not PidFile.read(self._pid_file).started_by_hand:
            self._pid_file.unlink(missing_ok=True)
        self._admit_only_us()
        settings = {
            "listen_addresses": "",
            "port": str(self.port),
            "unix_socket_directories": f'"{self.sockets.prepare()}"',
            "unix_socket_permissions": "0700",
            "max_connections": "300",
            **dict.fromkeys(("fsync", "synchronous_commit", "full_page_writes"), "on" if self._durable else "off"),
            **self._settings,
        }
        options = [f"--{name}={value}" for name, value in settings.items()]
        with self._running(binaries.folder / "postgres", self._data, options) as server:
            threading.Thread(target=server.communicate, name="postgres-reaper", daemon=True).start()

    def _major_version(self) -> int | None:
        if not self._data.exists():
            return None
        try:
            return int((self._data / "PG_VERSION").read_text())
        except (FileNotFoundError, ValueError):
            raise EmbeddedPostgresError(
                f"{self._data} has no readable PG_VERSION file, so it is damaged or is not Postgres data. "
                "Restore it from a backup, or move it away to start afresh."
            ) from None

    def _initialise(self, binaries: Binaries) -> None:
        # Built aside and renamed, so that an interrupted attempt is never mistaken for data.
        draft = self._data.with_suffix(".new")
        if draft.exists():
            shutil.rmtree(draft)
        draft.mkdir(mode=0o700)
        self._account.take(draft)
        initdb, postgres = binaries.folder / "initdb", binaries.folder / "postgres"
        options = [f"--username={ROLE}", "--encoding=UTF8", "--locale=C", "--auth=reject", "--no-sync"]
        self._run(initdb, draft, [*options, "--no-instructions"])
        self._run(postgres, draft, ["-F", "--exit_on_error=on", "postgres"], sql=f"CREATE DATABASE {DATABASE}\n")
        if self._durable:
            self._run(initdb, draft, ["--sync-only"])
        draft.rename(self._data)
        if self._durable:
            for folder in (self.home, self.home.parent):
                _sync(folder)

    def _admit_only_us(self) -> None:
        """Let in only our own system user, by peer authentication. There is no password, and `nobody` is refused."""
        access = "local all all peer map=owner\n"
        if address := self._settings.get("listen_addresses"):
            access += f"host all,replication all {address}/32 trust\n"
        owner = f'owner "{user_name(os.geteuid())}" {ROLE}\n'
        for path, text in ((self._data / "pg_hba.conf", access), (self._data / "pg_ident.conf", owner)):
            path.unlink(missing_ok=True)
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
            self._account.take(path)

    def _run(self, program: Path, data: Path, options: Sequence[str], sql: str = "") -> None:
        with self._running(program, data, options, mode=["--single"] if sql else []) as process:
            process.communicate(sql.encode())
        if process.returncode != 0:
            raise self._failure("Postgres could not set up its data")

    @contextmanager
    def _running(
        self, program: Path, data: Path, options: Sequence[str], mode: Sequence[str] = ()
    ) -> Iterator[subprocess.Popen[bytes]]:
        with locked(self._alive) as lock, self._account.way_into(data) as (path, way), self.log.open("ab") as log:
            yield self._account.spawn([program, *mode, "-D", path, *options], log, inherit=[lock, way])

    def _failure(self, what: str) -> EmbeddedPostgresError:
        lines = self.log.read_text(errors="replace").strip().splitlines() if self.log.exists() else []
        return EmbeddedPostgresError("\n  ".join([f"{what}. The end of {self.log}:", *lines[-6:]]))


def _sync(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
