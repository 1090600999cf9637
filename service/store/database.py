"""The pool of connections. Whatever means "Postgres is away" leaves here as one refusal."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeAlias

import asyncpg
import structlog

from events.refusals import Unavailable
from service.runtime.background import in_background
from service.runtime.metrics import POSTGRES_FAILURES
from service.runtime.settings import ServiceSettings

if TYPE_CHECKING:
    Connection: TypeAlias = asyncpg.pool.PoolConnectionProxy[asyncpg.Record]
else:
    Connection = asyncpg.Connection

CONNECT_SECONDS = 3
WAIT_SECONDS = 5
QUERY_SECONDS = 10
PROBE_SECONDS = 2
# A connection that is busy for longer makes us ask whether the server is there at all.
SUSPECT_SECONDS = 1

AWAY = (
    OSError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.ReadOnlySQLTransactionError,
    asyncpg.DeadlockDetectedError,
    asyncpg.IdleInTransactionSessionTimeoutError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)

log = structlog.get_logger()


class Sql(Protocol):
    """The pool, or one connection inside a transaction."""

    async def fetch(self, query: str, *arguments: object) -> list[asyncpg.Record]: ...


class Database:
    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self._pool = pool
        # The connections in use, oldest first, and since when.
        self._busy: dict[Connection, float] = {}
        # Kept out of the pool for the next query, since the pool spends a task on each taking and each return.
        self._spare: Connection | None = None
        self._waiting = 0
        self._timed_out = False
        self._hangs = False
        self._probe: asyncio.Task[bool] | None = None

    @classmethod
    @asynccontextmanager
    async def opened(cls, settings: ServiceSettings) -> AsyncIterator[Self]:
        pool = await asyncpg.create_pool(
            settings.database_url,
            min_size=0,
            max_size=settings.pool_size,
            timeout=CONNECT_SECONDS,
            statement_cache_size=settings.statement_cache_size,
            reset=_nothing_to_reset,
        )
        database = cls(pool)
        try:
            async with in_background(lambda: database._watch_for_hangs(settings.database_url)):
                yield database
        finally:
            pool.terminate()

    async def fetch(self, query: str, *arguments: object) -> list[asyncpg.Record]:
        try:
            connection = await self._acquire()
            try:
                rows = await connection.fetch(query, *arguments, timeout=QUERY_SECONDS)
            except BaseException:
                await self._release(connection)
                raise
            if self._spare is None and not self._waiting:
                del self._busy[connection]
                self._spare = connection
            else:
                await self._release(connection)
            return rows
        except AWAY as error:
            raise self._away(error) from error

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        try:
            connection = await self._acquire()
            try:
                async with connection.transaction():
                    yield connection
            finally:
                await self._release(connection)
        except AWAY as error:
            raise self._away(error) from error

    @asynccontextmanager
    async def brief_transaction(self) -> AsyncIterator[Connection]:
        """For one that holds up a game. If either end falls silent, the other gives it up."""
        with ExitStack() as stack:
            async with self.transaction() as connection:
                stack.callback(asyncio.get_running_loop().call_later(QUERY_SECONDS, _abandon, connection).cancel)
                await connection.execute(f"SET LOCAL idle_in_transaction_session_timeout = '{QUERY_SECONDS}s'")
                yield connection

    async def require_answer(self) -> None:
        """Refuses unless a query is answered soon. Callers share one, which is left to finish without them."""
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self._answers())
        done, _ = await asyncio.wait([self._probe], timeout=PROBE_SECONDS)
        if not any(probe.result() for probe in done):
            raise Unavailable("unavailable", "The database is not answering.")

    async def _answers(self) -> bool:
        with suppress(Unavailable, asyncpg.PostgresError):
            await self.fetch("SELECT FROM games LIMIT 0")
            return True
        return False

    async def _acquire(self) -> Connection:
        if self._hangs:
            raise ConnectionError("the server has stopped answering")
        spare, self._spare = self._spare, None
        connection = spare if spare is not None and _is_open(spare) else await self._from_pool()
        self._busy[connection] = monotonic()
        return connection

    async def _from_pool(self) -> Connection:
        self._waiting += 1
        try:
            return await self._pool.acquire(timeout=WAIT_SECONDS)
        except asyncpg.PostgresError as error:
            # A changed password or a closed database is no more the request's fault than a dead server.
            raise self._away(error) from error
        finally:
            self._waiting -= 1

    async def _release(self, connection: Connection) -> None:
        del self._busy[connection]
        await self._pool.release(connection, timeout=CONNECT_SECONDS)

    async def _watch_for_hangs(self, url: str | None) -> None:
        """A dead server refuses at once. A hung one would have each queued request wait out a limit in its turn."""
        while True:
            await asyncio.sleep(SUSPECT_SECONDS / 2)
            waited = monotonic() - next(iter(self._busy.values()), inf)
            if self._hangs or self._timed_out or waited > SUSPECT_SECONDS:
                self._timed_out = False
                # Twice, since one silence may be a pause of our own.
                self._hangs = await _is_silent(url) and await _is_silent(url)
                for connection in list(self._busy) if self._hangs else ():
                    _abandon(connection)

    def _away(self, error: BaseException) -> Unavailable:
        self._timed_out |= isinstance(error, TimeoutError)
        POSTGRES_FAILURES.inc()
        log.warning("postgres_away", error=type(error).__name__)
        return Unavailable("unavailable", "The database is not answering. Try again, with the same Idempotency-Key.")


async def _is_silent(url: str | None) -> bool:
    """Whether a new connection gets no answer at all. A refusal is an answer."""
    try:
        (await asyncpg.connect(url, timeout=PROBE_SECONDS)).terminate()
    except (*AWAY, asyncpg.PostgresError) as error:
        return isinstance(error, TimeoutError)
    return False


def _is_open(connection: Connection) -> bool:
    try:
        return not connection.is_closed()
    except asyncpg.InterfaceError:  # The pool takes back a connection that is lost.
        return False


def _abandon(connection: Connection) -> None:
    with suppress(asyncpg.InterfaceError):  # It is closed already.
        connection.terminate()


async def _nothing_to_reset(connection: Any) -> None:
    """We keep no session state, and asyncpg's own reset would cost each query a second round trip."""
