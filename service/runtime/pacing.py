"""Sharing the one event loop between long work and the games being played."""

import asyncio
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")

SECONDS_BETWEEN_PAUSES = 0.001
MOST_TURNS = 16
# An act of this size takes a few milliseconds to read, seal or show. A ruling can be a hundred times as long.
LONG_BYTES = 128 * 1024
# While work is done aside, the loop waits this long after each of its system calls.
SECONDS_BETWEEN_THREADS = 0.0002

_giving_way = 0
_thread: ThreadPoolExecutor | None = None
_loop: asyncio.AbstractEventLoop | None = None


class Pace:
    def __init__(self) -> None:
        self._due = 0.0

    async def pause(self) -> None:
        """Give other requests a turn, if they have not had one lately. It is cheap enough to call for every act."""
        if time.monotonic() > self._due:
            await give_way()
            self._due = time.monotonic() + SECONDS_BETWEEN_PAUSES


async def give_way() -> None:
    """Sit out one turn of the loop for each task that is doing the same, so that a turn holds the work of about one."""
    global _giving_way
    _giving_way += 1
    try:
        for _ in range(min(_giving_way, MOST_TURNS)):
            await asyncio.sleep(0)
    finally:
        _giving_way -= 1


async def aside(work: Callable[[], T], *, long: bool) -> T:
    """For work that cannot pause, and changes nothing that is shared. If `long`, it is done in another thread."""
    if not long or _thread is None:
        return work()
    return await asyncio.get_running_loop().run_in_executor(_thread, copy_context().run, work)


def free_aside(parts: list[object]) -> None:
    """Keep these alive until the caller's turn is over, and then free them one at a time in the other thread.

    Python frees all that a dropped object holds in one go, and no other thread can run meanwhile.
    """

    def free() -> None:
        while parts:
            parts.pop()

    if _loop and _thread:
        _loop.call_soon_threadsafe(_thread.submit, free)


def start_working_aside() -> None:
    """For a server. A command or an offline game has nobody to hold up, and does all its work in place."""
    global _loop, _thread
    _loop = asyncio.get_running_loop()
    sys.setswitchinterval(SECONDS_BETWEEN_THREADS)
    # Only one, since each busy thread is one more for the loop to wait behind.
    _thread = ThreadPoolExecutor(1, "aside")
