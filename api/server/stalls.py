"""Dropping a client that has stopped reading.

Ending its answer is not enough: a connection that is closed politely stays until all that it holds has been sent.
"""

import asyncio
import socket
import struct
from contextlib import suppress
from functools import cache

import structlog
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from service.runtime.metrics import STALLED
from service.runtime.settings import settings_from

MOST_UNSENT_BYTES = 64 * 1024
RESET_ON_CLOSE = struct.pack("ii", 1, 0)

log = structlog.get_logger()


def limit_unsent(listener: socket.socket) -> None:
    """Left to itself, the kernel queues megabytes for each such client before we hear of it."""
    with suppress(AttributeError, OSError):  # Not every system has the option.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, MOST_UNSENT_BYTES)


class DroppingStalled(HttpToolsProtocol):
    _check: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
        self._watch()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._unwatch()

    def timeout_keep_alive_handler(self) -> None:
        # What is left of the last answer may be too little to have paused the writing.
        self._watch()
        super().timeout_keep_alive_handler()

    def connection_lost(self, exc: Exception | None) -> None:
        self._unwatch()
        super().connection_lost(exc)

    def _watch(self) -> None:
        self._unwatch()
        if unsent := self.transport.get_write_buffer_size():
            self._check = self.loop.call_later(_stall_seconds(), self._drop_unless_below, unsent)

    def _unwatch(self) -> None:
        if self._check is not None:
            self._check.cancel()
            self._check = None

    def _drop_unless_below(self, unsent: int) -> None:
        if self.transport.get_write_buffer_size() < unsent:
            self._watch()
            return
        STALLED.inc()
        log.warning("client_stalled", game=self.scope.get("game"), unsent=unsent)
        with suppress(OSError):
            self.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, RESET_ON_CLOSE)
        self.transport.abort()


@cache
def _stall_seconds() -> float:
    return settings_from().stall_seconds
