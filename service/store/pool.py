"""The connections: which are in use and since when, and replacing those that can no longer be trusted."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeAlias

import asyncpg

from service.store.connecting import CONNECT_SECONDS, Direct

if TYPE_CHECKING:
    Connection: TypeAlias = asyncpg.pool.PoolConnectionProxy[asyncpg.Record]
else:
    Connection = asyncpg.Connection


class Pool:
    def __init__(self, size: int, connect: Callable[..., Coroutine[Any, Any, Direct]], wait_seconds: float) -> None:
        self._pool = asyncpg.create_pool(min_size=0, max_size=size, connect=connect, reset=_nothing_to_reset)
        self._wait_seconds = wait_seconds
        # The connections in use, oldest first, and since when.
        self._busy: dict[Connection, float] = {}
        # Kept out of the pool for the next query, since the pool spends a task on each taking and each return.
        # Writes have one of their own (the key is `True`), so that an act need not get in line with many readers.
        self._spares: dict[bool, Connection] = {}
        self._size = size
        self._waiting = 0
        self._expired_at = -inf
        self._must_expire = False
        # When a commit's wait for the standbys is cancelled, Postgres only warns, and then reports success.
        self.unconfirmed_commits = 0

    async def open(self) -> None:
        await self._pool

    def close(self) -> None:
        self._pool.terminate()

    async def acquire(self, *, writes: bool = False) -> Connection:
        spare = self._spares.pop(writes, None)
        if spare is None and self._room() <= 0:
            spare = self._spares.pop(not writes, None)
        connection = spare if spare is not None and _is_open(spare) else await self._from_pool()
        self._busy[connection] = monotonic()
        return connection

    def keep_as_spare(self, connection: Connection, *, writes: bool) -> bool:
        """For one whose query went well. If it is not kept, release it."""
        if writes in self._spares or self._room() < 0 or self._busy[connection] <= self._expired_at:
            return False
        del self._busy[connection]
        self._spares[writes] = connection
        return True

    async def release(self, connection: Connection) -> None:
        del self._busy[connection]
        with suppress(asyncpg.InterfaceError):  # The pool takes back a connection that is lost.
            connection.remove_log_listener(self._hear)
        await self._pool.release(connection, timeout=CONNECT_SECONDS)

    def busy_for(self, seconds: float) -> list[Connection]:
        now = monotonic()
        return [connection for connection, since in self._busy.items() if now - since >= seconds]

    def expire(self) -> None:
        """Those that are open may lead to a former primary, or have been made read-only for life."""
        self._must_expire, self._expired_at = True, monotonic()
        abandon(*self._spares.values())

    def _room(self) -> int:
        """How many more the pool can give. Below zero, a query is waiting for one to be released."""
        return self._size - len(self._busy) - len(self._spares) - self._waiting

    async def _from_pool(self) -> Connection:
        self._waiting += 1
        try:
            if self._must_expire:
                self._must_expire = False
                await self._pool.expire_connections()
            connection = await self._pool.acquire(timeout=self._wait_seconds)
            connection.add_log_listener(self._hear)
            return connection
        finally:
            self._waiting -= 1

    def _hear(self, connection: object, message: asyncpg.PostgresLogMessage) -> None:
        self.unconfirmed_commits += getattr(message, "server_source_function", "") == "SyncRepWaitForLSN"


def abandon(*connections: Connection) -> None:
    for connection in connections:
        with suppress(asyncpg.InterfaceError):  # It is closed already.
            connection.terminate()


def _is_open(connection: Connection) -> bool:
    try:
        return not connection.is_closed()
    except asyncpg.InterfaceError:  # The pool takes back a connection that is lost.
        return False


async def _nothing_to_reset(connection: Any) -> None:
    """We keep no session state, and asyncpg's own reset would cost each query a second round trip."""
