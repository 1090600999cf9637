"""CORS. A page on any origin may call the API: it uses no cookies, so a page can do only what its credential can."""

from collections.abc import Awaitable
from typing import Any

from litestar.types import ASGIApp, Receive, Send

# Metrics need no credential, and are nothing that a stranger's page should read from inside a network.
CLOSED = "metrics"
ALLOWED = [
    (b"access-control-allow-origin", b"*"),
    (
        b"access-control-expose-headers",
        b"ETag, Retry-After, Content-Disposition, WWW-Authenticate, Allow, Preference-Applied, *",
    ),
]
PREFLIGHT = [
    *ALLOWED,
    (b"access-control-allow-methods", b"GET, HEAD, POST, PUT, PATCH, DELETE"),
    # The wildcard does not cover Authorization, and older browsers do not know it.
    (
        b"access-control-allow-headers",
        b"Authorization, Content-Type, Accept, Idempotency-Key, If-Match, If-None-Match, Last-Event-ID, "
        b"Chronicler-Member, Prefer, *",
    ),
    (b"access-control-allow-private-network", b"true"),
    (b"access-control-max-age", b"86400"),
]


class Cors:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    def __call__(self, scope: Any, receive: Receive, send: Send) -> Awaitable[None]:
        headers = dict(scope.get("headers", ()))
        if b"origin" not in headers or scope["path"].strip("/") == CLOSED:
            return self._app(scope, receive, send)
        if scope["method"] == "OPTIONS" and b"access-control-request-method" in headers:
            return _allow(send)

        async def send_to_page(message: Any) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *ALLOWED]
            await send(message)

        return self._app(scope, receive, send_to_page)


async def _allow(send: Send) -> None:
    await send({"type": "http.response.start", "status": 204, "headers": PREFLIGHT})
    await send({"type": "http.response.body", "body": b"", "more_body": False})
