"""Work that a node does beside its requests, and waiting with a deadline."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager, suppress

import structlog

POLL_SECONDS = 1.0
CANCEL_AGAIN_SECONDS = 0.1

Loop = Callable[[], Awaitable[None]]

log = structlog.get_logger()


@asynccontextmanager
async def in_background(*loops: Loop) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(keep_running(loop)) for loop in loops]
    try:
        yield
    finally:
        await stop_all(tasks)


async def stop_all(tasks: Collection[asyncio.Task[None]]) -> None:
    """Cancel the tasks until they end. The Redis client can swallow a single cancellation."""
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        await asyncio.wait(running, timeout=CANCEL_AGAIN_SECONDS)


async def keep_running(loop: Loop) -> None:
    """Restart a loop that fails. Otherwise the node would go on serving, but miss other nodes' acts or revocations."""
    while True:
        try:
            return await loop()
        except Exception as error:
            log.error("fault", exc_info=error)
        await asyncio.sleep(POLL_SECONDS)


async def within(event: asyncio.Event, seconds: float) -> bool:
    """Wait for the event, and say if it came in time."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()
