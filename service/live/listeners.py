"""Telling those who follow one game on this node that there is something to look at."""

import asyncio
from collections import deque
from collections.abc import Iterable

from projections.showing.steps import Step
from service.live.moments import Moment

RECENT = 16
PING_SECONDS = 15


class Listeners:
    def __init__(self) -> None:
        self.count = 0
        # The latest acts, so that a listener who keeps up never reads the log.
        self.recent: deque[Moment] = deque(maxlen=RECENT)
        self.changed = asyncio.Event()
        # One timer paces the pings of all of them, so that none sets a deadline for each message.
        self.pings = 0
        self._timer: asyncio.TimerHandle | None = None

    def join(self) -> None:
        if not self.count:
            self._ping()
        self.count += 1

    def leave(self) -> None:
        self.count -= 1
        if not self.count:
            assert self._timer is not None
            self._timer.cancel()
            self.recent.clear()

    def tell(self, steps: Iterable[Step]) -> None:
        if self.count:
            self.recent.extend(map(Moment, steps))
            self.wake()

    def skip_ahead(self) -> None:
        """The game has moved by more than the acts that were told, so each listener must read the log."""
        self.recent.clear()
        self.wake()

    def wake(self) -> None:
        changed, self.changed = self.changed, asyncio.Event()
        changed.set()

    def _ping(self) -> None:
        self.pings += 1
        self._timer = asyncio.get_running_loop().call_later(PING_SECONDS, self._ping)
        self.wake()
