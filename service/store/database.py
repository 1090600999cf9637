"""The pool of connections. Whatever means "Postgres is away" leaves here as one refusal."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeAlias

import asyncpg
import structlog

from events.refusals import Unavailable
from service.settings import ServiceSettings

if TYPE_CHECKING:
    Connection: TypeAlias = asyncpg.pool.PoolConnectionProxy[asyncpg.Record]
else:
    Connection = asyncpg.Connection

CONNECT_SECONDS = 3
WAIT_SECONDS = 5
QUERY_SECONDS = 10

AWAY = (
    OSError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.ReadOnlySQLTransactionError,
    asyncpg.DeadlockDetectedError,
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
        try:
            yield cls(pool)
        finally:
            pool.terminate()

    async def fetch(self, query: str, *arguments: object) -> list[asyncpg.Record]:
        try:
            connection = await self._pool.acquire(timeout=WAIT_SECONDS)
            try:
                return await connection.fetch(query, *arguments, timeout=QUERY_SECONDS)
            finally:
                await self._pool.release(connection, timeout=CONNECT_SECONDS)
        except AWAY as error:
            raise _away(error) from error

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        try:
            async with self._pool.acquire(timeout=WAIT_SECONDS) as connection, connection.transaction():
                yield connection
        except AWAY as error:
            raise _away(error) from error


async def _nothing_to_reset(connection: Any) -> None:
    """We keep no session state, and asyncpg's own reset would cost each query a second round trip."""


def _away(error: BaseException) -> Unavailable:
    log.warning("postgres_away", error=type(error).__name__)
    return Unavailable("unavailable", "The database is not answering. Try again, with the same Idempotency-Key.")
