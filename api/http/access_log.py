"""The log, one JSON object a line on standard error, and the line and the counts that each request adds.

A request's line names the route, never the query, headers or body, where secrets travel.
"""

import asyncio
import logging
import sys
from collections.abc import Awaitable
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from select import PIPE_BUF
from time import perf_counter
from typing import TYPE_CHECKING, Any

import msgspec
import structlog
from prometheus_client import Counter
from structlog.typing import EventDict

from api.http.responses import EVENT_STREAM
from service.runtime.metrics import ACT_SECONDS, REQUESTS, STREAMS

# The command line imports this module too, and Litestar would be a quarter of its start.
if TYPE_CHECKING:
    from litestar.types import ASGIApp, Receive, Send

A_STREAM = (b"content-type", EVENT_STREAM.encode())
# Machines ask these every few seconds, so they are logged only when they fail.
PROBES = frozenset({"check_live", "check_ready", "read_metrics"})

log = structlog.get_logger()

_encode = msgspec.json.Encoder(enc_hook=repr).encode


def configure_logging() -> None:
    structlog.configure(
        processors=[structlog.processors.format_exc_info, _write],
        wrapper_class=structlog.make_filtering_bound_logger(logging.INFO),
        cache_logger_on_first_use=True,
    )
    logging.basicConfig(level=logging.WARNING, handlers=[_Forwarder()], force=True)
    logging.captureWarnings(True)


def _write_lines(lines: bytes) -> None:
    """In one write, so that those of several workers do not mix. A full disk must not stop play."""
    with suppress(OSError):
        sys.stderr.buffer.write(lines)
        sys.stderr.buffer.flush()


def _write(logger: object, level: str, fields: EventDict) -> EventDict:
    _write_lines(_encode({"time": datetime.now(UTC), "level": level, "event": fields.pop("event"), **fields}) + b"\n")
    raise structlog.DropEvent


class _Forwarder(logging.Handler):
    """Gives the lines of libraries the same form as ours."""

    def emit(self, record: logging.LogRecord) -> None:
        log.log(record.levelno, record.getMessage().strip(), logger=record.name, exc_info=record.exc_info)


class AccessLog:
    def __init__(self, app: "ASGIApp") -> None:
        self._app = app
        self._unwritten = b""

    async def __call__(self, scope: Any, receive: "Receive", send: "Send") -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started, streaming = perf_counter(), False

        def send_and_record(message: Any) -> Awaitable[None]:
            nonlocal streaming
            if message["type"] == "http.response.start":
                self._record(scope, message["status"], perf_counter() - started)
                if streaming := message["status"] == 200 and A_STREAM in message["headers"]:
                    STREAMS.inc()
            return send(message)

        try:
            return await self._app(scope, receive, send_and_record)
        finally:
            if streaming:
                STREAMS.dec()

    def _record(self, scope: Any, status: int, seconds: float) -> None:
        operation = scope.get("operation")
        name = operation.handler.__name__ if operation else "none"
        _counter(name, status).inc()
        if name == "play" and status == 201:
            ACT_SECONDS.observe(seconds)
        elif status == 200 and name in PROBES:
            return
        # Past structlog, whose chain of processors would cost more than all the rest of this function.
        fields = {
            "time": datetime.now(UTC),
            "level": "info",
            "event": "request",
            "method": scope["method"],
            "route": operation.path if operation else None,
            "game": scope.get("game"),
            "status": status,
            "ms": round(seconds * 1000, 1),
        }
        self._write_soon(_encode(fields) + b"\n")

    def _write_soon(self, line: bytes) -> None:
        """The requests that are answered in one turn of the event loop share a write, at the start of the next."""
        if not self._unwritten:
            asyncio.get_running_loop().call_soon(self._flush)
        elif len(self._unwritten) + len(line) > PIPE_BUF:
            self._flush()  # A pipe may split a longer write.
        self._unwritten += line

    def _flush(self) -> None:
        lines, self._unwritten = self._unwritten, b""
        _write_lines(lines)


@cache
def _counter(operation: str, status: int) -> Counter:
    return REQUESTS.labels(operation, status)
