"""One structured line for each request. It names the route, never the query, headers or body, where secrets travel."""

import logging
import sys
from time import perf_counter
from typing import Any

import msgspec
import structlog
from litestar.types import ASGIApp, Receive, Send

log = structlog.get_logger()


def configure_logging() -> None:
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso", key="time"),
            structlog.processors.format_exc_info,
            structlog.processors.JSONRenderer(serializer=lambda line, **_: msgspec.json.encode(line, enc_hook=repr)),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(logging.INFO),
        logger_factory=structlog.BytesLoggerFactory(sys.stderr.buffer),
        cache_logger_on_first_use=True,
    )
    logging.basicConfig(level=logging.WARNING, handlers=[_Forwarder()], force=True)


class _Forwarder(logging.Handler):
    """Gives the lines of libraries the same form as ours."""

    def emit(self, record: logging.LogRecord) -> None:
        log.log(record.levelno, record.getMessage().strip(), logger=record.name, exc_info=record.exc_info)


class AccessLog:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started = perf_counter()

        async def send_and_log(message: Any) -> None:
            await send(message)
            if message["type"] == "http.response.start":
                operation = scope.get("operation")
                log.info(
                    "request",
                    method=scope["method"],
                    route=operation.path if operation else None,
                    game=scope.get("game"),
                    status=message["status"],
                    ms=round((perf_counter() - started) * 1000, 1),
                )

        return await self._app(scope, receive, send_and_log)
