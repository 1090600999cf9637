"""The server's side of a connection."""

import asyncio
from typing import Any, cast

from api.server.parsing import CarefulParsing
from api.server.stalls import DroppingStalled

CREATED = b"HTTP/1.1 201 "


class JoiningWrites:
    """uvicorn writes an answer's head and body apart. A 201 always has a body, so its head can wait for it."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._head = b""
        self.is_closing = transport.is_closing

    def write(self, data: bytes) -> None:
        if not self._head and data.startswith(CREATED):
            self._head = data
        else:
            data, self._head = self._head + data, b""
            self._transport.write(data)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)


class HttpConnection(CarefulParsing, DroppingStalled):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.transport = cast("asyncio.Transport", JoiningWrites(transport))
