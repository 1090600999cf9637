"""The private folder of a server's Unix socket. It is in /tmp because a socket's path must fit in about 100 bytes."""

import os
import shutil
import socket
import tempfile
from contextlib import suppress
from pathlib import Path

from service.postgres.account import Account

PREFIX = "chronicler-pg-"
PROTOCOL_3_0 = b"\0\3\0\0"
CANNOT_CONNECT_NOW = b"C57P03\0"


class SocketFolder:
    """Its name is kept in `home`, so that all users find it and their URL survives a restart of the server."""

    def __init__(self, home: Path, account: Account) -> None:
        self._record = home / "socket-folder"
        self._account = account
        # A copy of a live data folder has the same record, and must not take over the original's socket.
        identity = home.stat()
        self._prefix = f"{PREFIX}{identity.st_dev:x}-{identity.st_ino:x}-"

    def recorded(self) -> Path | None:
        with suppress(FileNotFoundError):
            folder = Path(self._record.read_text())
            if folder.name.startswith(self._prefix):
                return folder
        return None

    def prepare(self) -> Path:
        """Return an empty folder that only the account can enter. No server may be running."""
        folder = self.recorded()
        if folder is None or not self._reclaim(folder):
            folder = Path(tempfile.mkdtemp(prefix=self._prefix, dir="/tmp" if os.access("/tmp", os.W_OK) else None))
            self._record.write_text(str(folder))
        self._account.take(folder)
        return folder

    def answers(self, port: int, role: str) -> bool:
        """Open a session and read the first reply: a dying or recovering server still accepts a bare connection."""
        greeting = PROTOCOL_3_0 + f"user\0{role}\0\0".encode()
        with suppress(OSError), socket.socket(socket.AF_UNIX) as probe:
            probe.settimeout(5)
            probe.connect(f"{self.recorded()}/.s.PGSQL.{port}")
            probe.sendall((len(greeting) + 4).to_bytes(4) + greeting)
            reply = probe.recv(4096)
            return bool(reply) and CANNOT_CONNECT_NOW not in reply
        return False

    def remove(self) -> None:
        if folder := self.recorded():
            shutil.rmtree(folder, ignore_errors=True)
        self._record.unlink(missing_ok=True)

    def _reclaim(self, folder: Path) -> bool:
        try:
            folder.mkdir(mode=0o700)
        except FileExistsError:
            # After a reboot, anyone may have made a folder of this name.
            found = folder.lstat()
            if found.st_uid != self._account.uid or found.st_mode & 0o077:
                return False
            for leftover in folder.glob(".s.PGSQL.*"):
                leftover.unlink()
        except FileNotFoundError:
            return False
        return True
