"""Answers on the wire: whole, or flowing for as long as the client reads."""

import asyncio
import zlib
from collections.abc import AsyncGenerator, AsyncIterable, Mapping
from contextlib import aclosing, suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from events.codec import encode

# The command line imports this module too, and Litestar would be a quarter of its start.
if TYPE_CHECKING:
    from litestar.types import Receive, Send

JSON = "application/json"
NDJSON = "application/x-ndjson"
EVENT_STREAM = "text/event-stream"
CHUNK = 64 * 1024


@dataclass(slots=True)
class Response:
    body: bytes
    media_type: str = JSON
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)

    async def __call__(self, scope: object, receive: "Receive", send: "Send") -> None:
        headers = _headers(self.headers)
        if self.status not in (204, 304):
            headers += [(b"content-type", self.media_type.encode()), (b"content-length", b"%d" % len(self.body))]
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        await send({"type": "http.response.body", "body": self.body, "more_body": False})


@dataclass(slots=True)
class StreamedResponse:
    """Chunks are made only as fast as the client takes them, so a slow client costs no memory."""

    chunks: AsyncGenerator[bytes, None]
    media_type: str
    headers: Mapping[str, str] = field(default_factory=dict)

    async def __call__(self, scope: Any, receive: "Receive", send: "Send") -> None:
        headers = [*_headers(self.headers), (b"content-type", self.media_type.encode()), (b"x-accel-buffering", b"no")]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        if scope["method"] == "HEAD":
            await self.chunks.aclose()
            await send({"type": "http.response.body", "body": b"", "more_body": False})
            return
        # A client's leaving is taken as a deadline that has passed. One that stalls is made to leave, in `stalls`.
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as departure, aclosing(self.chunks) as chunks:
                watcher = asyncio.create_task(_watch_for_departure(receive, departure))
                try:
                    async for chunk in chunks:
                        await send({"type": "http.response.body", "body": chunk, "more_body": True})
                finally:
                    watcher.cancel()
            await send({"type": "http.response.body", "body": b"", "more_body": False})


async def _watch_for_departure(receive: "Receive", departure: asyncio.Timeout) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    departure.reschedule(0)


def _headers(given: Mapping[str, str]) -> list[tuple[bytes, bytes]]:
    always = [(b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff")]
    return always + [(name.encode(), value.encode()) for name, value in given.items()]


async def in_chunks(pieces: AsyncIterable[bytes]) -> AsyncGenerator[bytes, None]:
    """Many small pieces as few writes, giving other requests a turn between them."""
    gathered = bytearray()
    async for piece in pieces:
        gathered += piece
        if len(gathered) >= CHUNK:
            yield bytes(gathered)
            gathered.clear()
            await asyncio.sleep(0)
    if gathered:
        yield bytes(gathered)


async def gzipped(chunks: AsyncGenerator[bytes, None]) -> AsyncGenerator[bytes, None]:
    """In a thread, since a chunk that holds a long ruling can be many megabytes."""
    packer = zlib.compressobj(wbits=16 + zlib.MAX_WBITS)
    async with aclosing(chunks):
        async for chunk in chunks:
            if packed := await asyncio.to_thread(packer.compress, chunk):
                yield packed
    yield packer.flush()


def line(value: Any) -> bytes:
    return encode(value) + b"\n"
