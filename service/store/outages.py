"""Why Postgres failed a request, in words that a client may see, and a log of that which does not flood."""

import ssl
from math import inf
from time import monotonic

import asyncpg
import structlog

from service.store.errors import disk_failed

REPEAT_SECONDS = 60

SILENT = "the server has stopped answering"
UNREPLICATED = "no synchronous standby is confirming commits"
READ_ONLY = "the server is read-only"
FULL_DISK = "its disk is full or failing"
NO_CONNECTION = "no connection could be had in time"
LOCKED = "something else holds a lock that this needs"
SLOW = "a query took too long, perhaps waiting for a lock"
CONFLICT = "the transaction conflicted with another"
LOST = "the connection was lost"
# These fail one request while Postgres serves others, so they have no end to log.
OF_ONE_REQUEST = (LOCKED, SLOW, CONFLICT)

# The first that fits.
CAUSES: tuple[tuple[type[BaseException] | tuple[type[BaseException], ...], str], ...] = (
    (asyncpg.ReadOnlySQLTransactionError, READ_ONLY),
    (asyncpg.LockNotAvailableError, LOCKED),
    (asyncpg.TransactionRollbackError, CONFLICT),
    ((TimeoutError, asyncpg.QueryCanceledError, asyncpg.TransactionTimeoutError), SLOW),
    (asyncpg.TooManyConnectionsError, "the server has too many connections"),
    (asyncpg.InsufficientResourcesError, "the server is short of memory or another resource"),
    (asyncpg.OperatorInterventionError, "the server is starting or stopping, or it ended the connection"),
    (asyncpg.InvalidAuthorizationSpecificationError, "the server refused the login"),
    (ConnectionRefusedError, "the server is not taking connections"),
    (ssl.SSLError, "a secure connection could not be made"),
)

log = structlog.get_logger()


def cause_of(error: BaseException, *, connecting: bool = False) -> str:
    if disk_failed(error):
        return FULL_DISK
    if isinstance(error, ConnectionError) and str(error) in (SILENT, UNREPLICATED):
        return str(error)
    if connecting and isinstance(error, TimeoutError):
        return NO_CONNECTION
    otherwise = "a connection could not be made" if connecting else LOST
    return next((words for kinds, words in CAUSES if isinstance(error, kinds)), otherwise)


class Outages:
    """Logs each cause once a minute at most, and the end of an outage."""

    def __init__(self) -> None:
        self.since: float | None = None
        self._logged_at: dict[str, float] = {}

    def note(self, cause: str, connection_error: BaseException | None = None) -> None:
        """Only an error in connecting is quoted. A query's error can hold its arguments."""
        now = monotonic()
        if self.since is None and cause not in OF_ONE_REQUEST:
            self.since = now
        if now >= self._logged_at.get(cause, -inf) + REPEAT_SECONDS:
            self._logged_at[cause] = now
            said = str(connection_error) if isinstance(connection_error, OSError | asyncpg.PostgresError) else ""
            log.warning("postgres_away", error=cause, **({"detail": said} if said not in ("", cause) else {}))

    def end(self) -> None:
        if self.since is not None:
            log.info("postgres_back", seconds=round(monotonic() - self.since, 1))
            self.since = None
            self._logged_at.clear()
