"""A private Postgres in a data folder, for as long as some process is using it."""

import logging
import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import quote

from service.postgres.account import user_name
from service.postgres.binaries import find_program
from service.postgres.cluster import DATABASE, ROLE, Cluster
from service.postgres.errors import EmbeddedPostgresError
from service.postgres.lease import lease, turn

__all__ = ["EmbeddedPostgresError", "find_program", "private_postgres"]

CHECK_SECONDS = 0.2
RETRY_SECONDS = 5.0

logger = logging.getLogger(__name__)


@contextmanager
def private_postgres(data_dir: Path) -> Iterator[str]:
    """Yield the URL of the database in `data_dir`, making it and starting its server if need be.

    Processes that name the same folder share one server. It is restarted under the same URL if it dies, and stops
    when the last of them leaves or is killed. Raises `EmbeddedPostgresError`.
    """
    with ExitStack() as stack:
        try:
            cluster = Cluster(_private_home(data_dir))
            stack.enter_context(lease(cluster))
            with turn(cluster):
                cluster.start()
        except OSError as error:
            raise EmbeddedPostgresError(f"Cannot run Postgres in {data_dir}: {error}") from error
        stack.enter_context(_kept_running(cluster))
        yield f"postgresql://{ROLE}@{quote(str(cluster.sockets.recorded()), safe='')}:{cluster.port}/{DATABASE}"


def _private_home(data_dir: Path) -> Path:
    home = data_dir.resolve() / "postgres"
    home.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    home.mkdir(mode=0o700, exist_ok=True)
    owner = home.stat().st_uid
    if owner != os.geteuid():
        raise EmbeddedPostgresError(
            f"{home} belongs to {user_name(owner)}. Run as that user, or choose another data folder."
        )
    home.chmod(0o700)
    return home


@contextmanager
def _kept_running(cluster: Cluster) -> Iterator[None]:
    leaving = threading.Event()

    def watch() -> None:
        while not leaving.wait(CHECK_SECONDS):
            try:
                if not cluster.is_running():
                    logger.warning("The private Postgres has stopped; starting it again.")
                    with turn(cluster):
                        cluster.start()
            except (EmbeddedPostgresError, OSError) as error:
                logger.error("The private Postgres did not start: %s", error)
                leaving.wait(RETRY_SECONDS)

    watcher = threading.Thread(target=watch, name="postgres-watcher", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        leaving.set()
        watcher.join()
