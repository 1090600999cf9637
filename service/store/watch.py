"""Finding out, on a connection of its own, why Postgres is slow or takes no writes.

A dead server refuses at once. Any other trouble would have each queued request wait out a limit in its turn.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum

import asyncpg

from service.store import outages
from service.store.connecting import Connector, Direct
from service.store.errors import FAILURES

PROBE_SECONDS = 2
ROUND_SECONDS = 0.5

# Makes its transaction write to the write-ahead log, so that its commit waits for the synchronous standbys. The log is
# sent in order, so they then have all that the transaction saw. It changes no table, so a read-only spell allows it.
BARRIER = """CASE WHEN current_setting('synchronous_standby_names') <> '' AND NOT pg_is_in_recovery()
                  THEN pg_logical_emit_message(true, 'chronicler', ''::text) IS NULL END"""
# Ends a pooled connection that is still read-only because of a role's or database's setting that has been removed.
END_IF_LIFTED = """SELECT pg_terminate_backend(pg_backend_pid()) FROM pg_settings
    WHERE name = 'default_transaction_read_only' AND setting = 'on' AND source IN ('database', 'user', 'database user')
    AND NOT EXISTS (
        SELECT FROM pg_db_role_setting, unnest(setconfig) AS entry
        WHERE setdatabase IN (0, (SELECT oid FROM pg_database WHERE datname = current_database()))
        AND setrole IN (0, (SELECT oid FROM pg_roles WHERE rolname = session_user))
        AND entry ~* '^default_transaction_read_only=(on|t|y|1)')"""
MOST_ENDED_AT_ONCE = 20


class Trouble(StrEnum):
    SILENT = outages.SILENT
    UNREPLICATED = outages.UNREPLICATED
    READ_ONLY = outages.READ_ONLY


class Watch:
    def __init__(self, connector: Connector) -> None:
        self._connector = connector
        self.trouble: Trouble | None = None
        self.suspicious = False

    async def keep_watching(self, is_slow: Callable[[], bool], respond: Callable[[Trouble | None], None]) -> None:
        """`respond` is called in each round of a trouble, and once more when it is over."""
        while True:
            await asyncio.sleep(ROUND_SECONDS)
            if self.trouble or self.suspicious or is_slow():
                self.suspicious = False
                before, found = self.trouble, await self._probe()
                # Confirm new trouble with a second probe, since a timeout may only mean that this process was paused.
                self.trouble = await self._probe() if found and found is not before else found
                if before or self.trouble:
                    respond(self.trouble)

    async def _probe(self) -> Trouble | None:
        """What is wrong, if anything. A refused connection does not count, since it keeps no request waiting."""
        for _ in range(MOST_ENDED_AT_ONCE):
            try:
                return await self._examine(await self._connector.connect(PROBE_SECONDS))
            except (asyncpg.AdminShutdownError, asyncpg.ConnectionDoesNotExistError):
                continue  # END_IF_LIFTED ended a pooled connection, and there may be more.
            except FAILURES as error:
                return Trouble.SILENT if isinstance(error, TimeoutError) else None
        return None

    async def _examine(self, connection: Direct) -> Trouble | None:
        server = self._connector.server
        try:
            ending = END_IF_LIFTED if server.pooled else ""
            await connection.execute(f"{ending}; SELECT {BARRIER}", timeout=PROBE_SECONDS)
        except TimeoutError:
            return Trouble.UNREPLICATED
        finally:
            # Close, not terminate, so that a query that timed out is cancelled and leaves no server process behind.
            with suppress(*FAILURES):
                await connection.close(timeout=ROUND_SECONDS)
        return Trouble.READ_ONLY if server.read_only else None
