"""The system account that Postgres runs as: our own, or `nobody` in place of root, which Postgres refuses."""

import os
import pwd
import stat
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from service.postgres.errors import EmbeddedPostgresError

DESCRIPTORS = Path("/proc/self/fd")
# Nothing else is passed on: PG* variables would reconfigure the server, and ours hold secrets.
INHERITED_VARIABLES = ("PATH", "LD_LIBRARY_PATH")


def user_name(uid: int) -> str:
    try:
        return pwd.getpwuid(uid).pw_name
    except KeyError:
        return f"uid {uid}"


@dataclass(frozen=True)
class Account:
    name: str
    uid: int
    gid: int

    @classmethod
    def for_postgres(cls) -> "Account":
        try:
            entry = pwd.getpwuid(os.geteuid()) if os.geteuid() else pwd.getpwnam("nobody")
        except KeyError:
            missing = f"uid {os.geteuid()}" if os.geteuid() else "`nobody`"
            raise EmbeddedPostgresError(
                f"Postgres needs a system account to run as, and this machine has none for {missing}. "
                "Run as another user, or set CHRONICLER_DATABASE_URL."
            ) from None
        return cls(entry.pw_name, entry.pw_uid, entry.pw_gid)

    @property
    def stands_in_for_root(self) -> bool:
        return self.uid != os.geteuid()

    def can_reach(self, folder: Path) -> bool:
        """Whether the account could get into `folder`, once its missing parts were made."""
        if not self.stands_in_for_root:
            return True
        folder = folder.resolve()
        return all(part.stat().st_mode & stat.S_IXOTH for part in (folder, *folder.parents) if part.exists())

    def take(self, path: Path) -> None:
        """Make the account the owner of a file, or of a folder and all that is in it."""
        if self.stands_in_for_root and path.lstat().st_uid != self.uid:
            for entry in (*path.rglob("*"), path):
                os.lchown(entry, self.uid, self.gid)

    @contextmanager
    def way_into(self, folder: Path) -> Iterator[tuple[Path, int]]:
        """Yield a path by which a child finds `folder`, and a descriptor that the child must inherit.

        `nobody` may not be allowed through the folders above. A path through an open descriptor starts below
        them, so none of their permissions has to be loosened.
        """
        if self.stands_in_for_root and not DESCRIPTORS.is_dir():
            raise EmbeddedPostgresError(
                "As root, the private Postgres needs Linux's /proc. Run as an ordinary user, "
                "or set CHRONICLER_DATABASE_URL."
            )
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            yield (DESCRIPTORS / str(descriptor) if self.stands_in_for_root else folder), descriptor
        finally:
            os.close(descriptor)

    def spawn(
        self, command: Sequence[str | Path], output: IO[bytes] | int, inherit: Sequence[int] = ()
    ) -> subprocess.Popen[bytes]:
        """Start a program as this account, in a session of its own, which a terminal's Ctrl-C does not reach."""
        switch = self.stands_in_for_root
        environment = {name: os.environ[name] for name in INHERITED_VARIABLES if name in os.environ}
        return subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=subprocess.STDOUT,
            cwd="/",
            env=environment | {"LC_ALL": "C", "TZ": "UTC"},
            pass_fds=inherit,
            start_new_session=True,
            user=self.uid if switch else None,
            group=self.gid if switch else None,
            extra_groups=[] if switch else None,
        )
