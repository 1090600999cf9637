"""Sharing the one event loop between long work and the games being played."""

import asyncio
import time

SECONDS_BETWEEN_PAUSES = 0.002


class Pace:
    def __init__(self) -> None:
        self._due = 0.0

    async def pause(self) -> None:
        """Give other requests a turn, if they have not had one lately. It is cheap enough to call for every act."""
        if time.monotonic() > self._due:
            await asyncio.sleep(0)
            self._due = time.monotonic() + SECONDS_BETWEEN_PAUSES
