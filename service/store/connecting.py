"""Making a connection: to the host that is the primary, and in the way that a pooler in between allows."""

import asyncio
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import asyncpg

from service.runtime.settings import ServiceSettings
from service.store.address import NO_CHANNEL_BINDING, read_address
from service.store.errors import FAILURES

if TYPE_CHECKING:
    Direct: TypeAlias = asyncpg.Connection[asyncpg.Record]
else:
    Direct = asyncpg.Connection

CONNECT_SECONDS = 3
CACHED_STATEMENTS = 100

# Detects a pooler: it makes up a process id at login, which then differs from the one that a query reports.
GREETING = """SELECT pg_backend_pid() <> $1, pg_is_in_recovery(), current_setting('transaction_read_only') = 'on',
                     current_setting('lock_timeout') <> '0', current_setting('search_path')"""
SET_ON_THE_ROLE = (
    "A pooler does not pass {0} on to Postgres. Take it out of CHRONICLER_DATABASE_URL, run "
    "`ALTER ROLE CURRENT_USER SET {0} = {1}` as Chronicler's role, and have the pooler reconnect"
)


class Server(NamedTuple):
    pooled: bool = False
    standby: bool = False
    read_only: bool = False
    limits_lock_waits: bool = False
    search_path: str = ""


class Connector:
    def __init__(self, settings: ServiceSettings, on_move: Callable[[], None]) -> None:
        self._address = read_address(settings.database_url or "")
        self._cache_size = settings.statement_cache_size
        self._on_move = on_move
        self._current = self._address.urls[0]
        self.hosts = len(self._address.urls)
        self.seconds = self._address.connect_seconds or CONNECT_SECONDS
        # What the latest connection found out about the server.
        self.server = Server()

    async def connect(self, seconds: float, **options: Any) -> Direct:
        """Try each host for `seconds`, the last one used first.

        If all fail, report a timeout before any other error.
        """
        errors: list[Exception] = []
        for url in sorted(self._address.urls, key=lambda url: url != self._current):
            try:
                async with asyncio.timeout(self._address.connect_seconds or seconds):
                    connection, self.server = await self._connect_to(url, options)
            except (*FAILURES, asyncpg.TargetServerAttributeNotMatched) as error:
                errors.append(error)
                continue
            if url != self._current:
                self._current = url
                self._on_move()
            return connection
        worst = next((error for error in errors if isinstance(error, TimeoutError)), errors[0])
        if self._address.wants_channel_binding and ("SSL" in str(worst) or "certificate" in str(worst)):
            raise ConnectionError(f"{worst}. {NO_CHANNEL_BINDING}") from worst
        if refused := re.match(r"unsupported startup parameter[^:]*: ([\w.]+)", str(worst)):
            value = self._address.search_path if refused[1] == "search_path" else None
            raise ConnectionError(f"{worst}. {SET_ON_THE_ROLE.format(refused[1], value or '...')}") from worst
        raise worst

    async def _connect_to(self, url: str, options: dict[str, Any]) -> tuple[Direct, Server]:
        cache_size = self._cache_size_for(self.server)
        connection: Direct = await asyncpg.connect(url, statement_cache_size=cache_size, **options)
        try:
            greeting = await connection.prepare(GREETING, name="")
            (facts,) = await greeting.fetch(connection.get_server_pid())
            server = Server(*facts)
            if server.standby and self._address.primary_only:
                raise ConnectionError("none of the hosts is a primary")
            # A pooler can be told to drop the setting, and our tables would then go into another schema.
            if server.pooled and (path := self._address.search_path) and _schemas(path) != _schemas(server.search_path):
                raise ConnectionError(SET_ON_THE_ROLE.format("search_path", path))
            if server.pooled and cache_size <= self._cache_size_for(server):
                await _learn_types(connection)
        except BaseException:
            connection.terminate()
            raise
        if cache_size <= self._cache_size_for(server):
            return connection, server
        connection.terminate()
        self.server = server
        return await self._connect_to(url, options)

    def _cache_size_for(self, server: Server) -> int:
        """No statement cache behind a pooler, which may run each transaction on a different server connection."""
        if self._cache_size is not None:
            return self._cache_size
        return 0 if server.pooled else CACHED_STATEMENTS


def _schemas(search_path: str) -> list[str]:
    return re.findall(r'[^\s,"]+', search_path)


async def _learn_types(connection: Direct) -> None:
    """The driver turns JIT off to look up a type. Outside a transaction, a pooler may run the lookup elsewhere, where
    compiling it takes seconds."""
    async with connection.transaction():
        await connection.prepare("SELECT $1::int[], $2::bool[], $3::bytea[]", name="")
