"""The store's failures, by what they mean, so that nothing outside it needs the driver."""

import asyncpg

# Postgres cannot do it now, through no fault of the request.
AWAY = (
    OSError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.PostgresSystemError,
    asyncpg.ReadOnlySQLTransactionError,
    asyncpg.TransactionRollbackError,
    asyncpg.LockNotAvailableError,
    asyncpg.IdleInTransactionSessionTimeoutError,
    asyncpg.TransactionTimeoutError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)
# Postgres refused a statement.
Refused = asyncpg.PostgresError
ReadOnly = asyncpg.ReadOnlySQLTransactionError
# A row names a game, key or application that is not there.
MissingParent = asyncpg.ForeignKeyViolationError
# Rows that were copied in do not fit their table.
BAD_ROWS = (asyncpg.DataError, asyncpg.IntegrityConstraintViolationError, asyncpg.UndefinedColumnError)
# All that a query on a transaction's own connection can raise.
FAILURES = (Refused, *AWAY)
# The parts of Postgres that write tables and the write-ahead log to disk.
WRITING_FILES = ("md.c", "xlog.c")


def disk_failed(error: BaseException) -> bool:
    """Also checks which part of Postgres failed, since it reports a quota or file size limit as an internal error."""
    return isinstance(error, asyncpg.DiskFullError) or getattr(error, "server_source_filename", "") in WRITING_FILES


def is_away(error: BaseException) -> bool:
    return isinstance(error, AWAY) or disk_failed(error)


def game_was_erased(error: Exception) -> bool:
    """Whether the game went between a request's look at it and its write."""
    return isinstance(error, MissingParent) and "_game_fkey" in str(error)
