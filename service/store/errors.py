"""The store's failures, by what they mean, so that nothing outside it needs the driver."""

import asyncpg

from service.store.database import AWAY

# Postgres refused a statement.
Refused = asyncpg.PostgresError
# A row names a game, key or application that is not there.
MissingParent = asyncpg.ForeignKeyViolationError
# Rows that were copied in do not fit their table.
BAD_ROWS = (asyncpg.DataError, asyncpg.IntegrityConstraintViolationError, asyncpg.UndefinedColumnError)
# All that a query on a transaction's own connection can raise.
FAILURES = (Refused, *AWAY)


def game_was_erased(error: Exception) -> bool:
    """Whether the game went between a request's look at it and its write."""
    return isinstance(error, MissingParent) and "_game_fkey" in str(error)
