"""Who is using a cluster. The last user to leave stops it; one that is killed leaves through its watchdog.

Run as a module, this is that watchdog: `python -m ... HOME DESCRIPTOR`.
"""

import fcntl
import subprocess
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from service.postgres.child import run_module
from service.postgres.cluster import Cluster
from service.postgres.locks import is_held, locked

USERS = "users.lock"


def turn(cluster: Cluster) -> AbstractContextManager[int]:
    """Wait until no other process is starting or stopping the cluster."""
    return locked(cluster.home / "turn.lock")


@contextmanager
def lease(cluster: Cluster) -> Iterator[None]:
    with locked(cluster.home / USERS, fcntl.LOCK_SH) as share:
        watchdog = run_module(
            "lease", [str(cluster.home), str(share)], inherit=share, output=subprocess.DEVNULL, detached=True
        )
        try:
            yield
        finally:
            try:
                _leave(cluster, share)
                watchdog.kill()
            finally:
                # If leaving was cut short, as by a second Ctrl-C, the closed pipe has the watchdog finish it.
                watchdog.communicate()


def _leave(cluster: Cluster, share: int) -> None:
    fcntl.flock(share, fcntl.LOCK_UN)
    # Someone who arrives after this check waits for the turn, and then starts the server again.
    with turn(cluster):
        if not is_held(cluster.home / USERS, against=fcntl.LOCK_EX):
            cluster.stop()


if __name__ == "__main__":
    watched = Cluster(Path(sys.argv[1]))
    sys.stdin.buffer.read()  # Nothing is ever written: this returns when the user's end closes, however it died.
    _leave(watched, int(sys.argv[2]))
