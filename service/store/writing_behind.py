"""A transaction whose owner goes on working while Postgres writes."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

import asyncpg

from service.store.database import Connection


class WritingBehind:
    """One write is under way at a time. Whatever comes next waits for it, and raises its error if it failed."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._writing: asyncio.Task[None] | None = None

    async def start(self, write: Callable[[Connection], Coroutine[Any, Any, None]]) -> None:
        await self.flush()
        self._writing = asyncio.create_task(write(self._connection))

    async def fetch(self, query: str, *arguments: object) -> list[asyncpg.Record]:
        await self.flush()
        return await self._connection.fetch(query, *arguments)

    async def flush(self) -> None:
        if self._writing is not None:
            await self._writing

    async def aclose(self) -> None:
        """Leaves the connection free, so that the transaction can be rolled back."""
        if self._writing is not None:
            await asyncio.gather(self._writing, return_exceptions=True)
