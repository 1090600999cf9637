"""Queries and transactions, each with a deadline. Whatever means "Postgres is away" leaves here as one refusal."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, ExitStack, asynccontextmanager, suppress
from math import inf
from time import monotonic
from typing import Any, Protocol, Self

import asyncpg

from events.refusals import Unavailable
from service.runtime.background import POLL_SECONDS, in_background
from service.runtime.metrics import POSTGRES_FAILURES
from service.runtime.settings import ServiceSettings
from service.store.connecting import CONNECT_SECONDS, Connector, Direct
from service.store.errors import FAILURES, disk_failed, is_away
from service.store.outages import FULL_DISK, LOST, SILENT, SLOW, Outages, cause_of
from service.store.pool import Connection as Connection
from service.store.pool import Pool, abandon
from service.store.watch import BARRIER, PROBE_SECONDS, Trouble, Watch

# For a free connection, beyond the time that making one may take.
WAIT_SECONDS = 2
QUERY_SECONDS = 10
# A transaction may copy or erase a long game, or report on many.
STATEMENT_SECONDS = 60
TRANSACTION_SECONDS = 3600
# A connection that is busy for longer makes us ask whether the server is there at all.
SUSPECT_SECONDS = 1
# Only a write that needs room shows that a disk is full, so a node is taken at its word for this long.
FULL_DISK_SECONDS = 5


class Sql(Protocol):
    """The pool, or one connection inside a transaction."""

    async def fetch(self, query: str, *arguments: object) -> list[asyncpg.Record]: ...


class Database:
    def __init__(self, settings: ServiceSettings) -> None:
        # For a command that an operator is watching, such as a restore, whose transactions have no deadline.
        self.patient = False
        self._connector = Connector(settings, on_move=self._start_afresh)
        self._watch = Watch(self._connector)
        wait_seconds = WAIT_SECONDS + self._connector.seconds * self._connector.hosts
        self._pool = Pool(settings.pool_size, self._connect, wait_seconds)
        self._disk_failed_at = -inf
        self._probe: asyncio.Task[str | None] | None = None
        self._outages = Outages()

    @classmethod
    @asynccontextmanager
    async def opened(cls, settings: ServiceSettings) -> AsyncIterator[Self]:
        database = cls(settings)
        await database._pool.open()
        try:
            async with in_background(
                lambda: database._watch.keep_watching(database._is_slow, database._respond),
                database._keep_looking_for_recovery,
            ):
                yield database
        finally:
            database._pool.close()

    async def fetch(self, query: str, *arguments: object) -> list[asyncpg.Record]:
        writes = not query.startswith("SELECT")
        try:
            if self._watch.trouble:
                self._refuse_if_hopeless(commits=writes or BARRIER in query)
            connection, unconfirmed = await self._acquire(writes=writes), self._pool.unconfirmed_commits
            try:
                rows = await connection.fetch(query, *arguments, timeout=QUERY_SECONDS)
            except BaseException:
                await self._pool.release(connection)
                raise
            if not self._pool.keep_as_spare(connection, writes=writes):
                await self._pool.release(connection)
            self._require_confirmed(unconfirmed)
            return rows
        except FAILURES as error:
            if is_away(error):
                raise self._away(error) from error
            raise

    def transaction(self) -> AbstractAsyncContextManager[Connection]:
        return self._transaction(TRANSACTION_SECONDS, STATEMENT_SECONDS)

    def brief_transaction(self) -> AbstractAsyncContextManager[Connection]:
        """For one that holds up a game."""
        return self._transaction(QUERY_SECONDS, QUERY_SECONDS)

    @asynccontextmanager
    async def _transaction(self, seconds: int, idle_seconds: int) -> AsyncIterator[Connection]:
        """If either end falls silent, the other gives it up."""
        overdue = False

        def give_up() -> None:
            nonlocal overdue
            overdue = True
            abandon(connection)

        try:
            self._refuse_if_hopeless(commits=True)
            connection = await self._acquire()
            try:
                with ExitStack() as stack:
                    if not self.patient:
                        stack.callback(asyncio.get_running_loop().call_later(seconds, give_up).cancel)
                    async with connection.transaction():
                        if not self.patient:
                            await connection.execute(self._limits(idle_seconds))
                        yield connection
                        unconfirmed = self._pool.unconfirmed_commits
            finally:
                await self._pool.release(connection)
            self._require_confirmed(unconfirmed)
        except FAILURES as error:
            if is_away(error):
                raise self._away(error, SLOW if overdue else None) from error
            raise

    def _limits(self, idle_seconds: int) -> str:
        locks = "" if self._connector.server.limits_lock_waits else f"SET LOCAL lock_timeout = '{QUERY_SECONDS}s'"
        return f"SET LOCAL idle_in_transaction_session_timeout = '{idle_seconds}s'; {locks}"

    async def require_writable(self) -> None:
        """Refuses unless a write could be committed soon. Callers share one probe, which finishes without them."""
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self._obstacle())
        done, _ = await asyncio.wait([self._probe], timeout=PROBE_SECONDS)
        if obstacle := done.pop().result() if done else self._watch.trouble or SILENT:
            raise Unavailable("unavailable", f"The database cannot take a write: {obstacle}.")

    async def require_readable(self) -> None:
        try:
            async with asyncio.timeout(PROBE_SECONDS):
                await self.fetch("SELECT FROM games LIMIT 0")
        except (TimeoutError, asyncpg.PostgresError):
            raise Unavailable("unavailable", "The database cannot be read.") from None

    async def _keep_looking_for_recovery(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if self._outages.since is not None and not self._watch.trouble:
                with suppress(Unavailable):
                    await self.require_writable()
                    self._outages.end()

    async def _obstacle(self) -> str | None:
        if monotonic() < self._disk_failed_at + FULL_DISK_SECONDS:
            return FULL_DISK
        try:
            ((read_only, *_),) = await self.fetch(
                f"SELECT current_setting('transaction_read_only') = 'on', {BARRIER}, EXISTS (SELECT FROM games LIMIT 0)"
            )
        except Unavailable as refusal:
            return self._watch.trouble or cause_of(refusal.__cause__ or refusal, connecting=True)
        except asyncpg.PostgresError:
            return "the server refuses Chronicler's queries"
        if read_only:
            self._met_read_only()
        return Trouble.READ_ONLY if read_only else None

    async def _connect(self, *_: object, **options: Any) -> Direct:
        limit = None if self.patient else STATEMENT_SECONDS
        connection = await self._connector.connect(CONNECT_SECONDS, command_timeout=limit, **options)
        self._watch.suspicious |= self._connector.server.read_only
        return connection

    async def _acquire(self, *, writes: bool = False) -> Connection:
        try:
            return await self._pool.acquire(writes=writes)
        except (*FAILURES, asyncpg.TargetServerAttributeNotMatched) as error:
            # A changed password or a closed database is no more the request's fault than a dead server.
            raise self._away(error, connecting=True) from error

    def _require_confirmed(self, unconfirmed_before: int) -> None:
        if self._pool.unconfirmed_commits != unconfirmed_before:
            raise ConnectionError(Trouble.UNREPLICATED.value)

    def _refuse_if_hopeless(self, *, commits: bool) -> None:
        trouble = self._watch.trouble
        if trouble is Trouble.SILENT or (trouble is Trouble.UNREPLICATED and commits and not self.patient):
            raise ConnectionError(trouble.value)

    def _is_slow(self) -> bool:
        return bool(self._pool.busy_for(SUSPECT_SECONDS))

    def _respond(self, trouble: Trouble | None) -> None:
        if trouble:
            self._outages.note(trouble.value)
        if trouble is Trouble.SILENT:
            self._start_afresh()
        elif trouble is None:
            self._pool.expire()
        elif trouble is Trouble.UNREPLICATED and not self.patient:
            # Dropped and not cancelled, a commit goes on waiting unseen, and its game can still be read without it.
            abandon(*self._pool.busy_for(SUSPECT_SECONDS))

    def _start_afresh(self) -> None:
        self._pool.expire()
        abandon(*self._pool.busy_for(0))

    def _met_read_only(self) -> None:
        self._watch.suspicious = True
        self._pool.expire()

    def _away(self, error: BaseException, cause: str | None = None, *, connecting: bool = False) -> Unavailable:
        if isinstance(error, asyncpg.ReadOnlySQLTransactionError):
            self._met_read_only()
        if disk_failed(error):
            self._disk_failed_at = monotonic()
        self._watch.suspicious |= isinstance(error, TimeoutError)
        POSTGRES_FAILURES.inc()
        cause = cause or cause_of(error, connecting=connecting)
        # In these troubles it is we who drop the connections, so their errors say nothing.
        if (trouble := self._watch.trouble) in (Trouble.SILENT, Trouble.UNREPLICATED) and cause in (LOST, SLOW):
            cause = str(trouble)
        self._outages.note(cause, error if connecting else None)
        advice = "Try again, with the same Idempotency-Key."
        return Unavailable("unavailable", f"The database is not available: {cause}. {advice}")
