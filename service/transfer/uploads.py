"""An upload goes to a file first, so that however slowly it comes it holds no database connection."""

import asyncio
import io
from collections.abc import AsyncIterator
from contextlib import ExitStack
from tempfile import TemporaryFile

from events.refusals import Malformed, TooLarge, Unavailable, Unreadable
from service.audit.format import Flaw
from service.audit.unpacking import is_packed, unpacked
from service.games.games import Issued
from service.node import Node
from service.transfer.importing import import_game

MAX_UPLOAD = 8 * 1024**3
CHUNK = 1024 * 1024


async def import_upload(node: Node, application: str, chunks: AsyncIterator[bytes], key: str | None) -> Issued:
    try:
        with ExitStack() as files:
            file = await _spooled(files, _unless_stalled(chunks, node.settings.stall_seconds))
            if is_packed(file):
                file = await _spooled(files, _unpacking(file))
            return await import_game(node, application, file, "key", key)
    except OSError as error:
        raise Unavailable("no_room", "The server has no room for this upload just now.") from error


async def _spooled(files: ExitStack, chunks: AsyncIterator[bytes]) -> io.BufferedReader:
    spool = files.enter_context(TemporaryFile())  # noqa: SIM115
    async for chunk in chunks:
        if spool.tell() + len(chunk) > MAX_UPLOAD:
            raise TooLarge("too_large", "An upload may hold 8 GiB, unpacked. `chronicler import` has no such limit.")
        await asyncio.to_thread(spool.write, chunk)
    spool.seek(0)
    return files.enter_context(io.BufferedReader(io.FileIO(spool.fileno(), closefd=False)))


async def _unless_stalled(chunks: AsyncIterator[bytes], seconds: float) -> AsyncIterator[bytes]:
    while True:
        try:
            async with asyncio.timeout(seconds):
                chunk = await anext(chunks, None)
        except TimeoutError:
            raise Unreadable("incomplete_body", f"Nothing more of the body came for {seconds:g} seconds.") from None
        if chunk is None:
            return
        yield chunk


async def _unpacking(packed: io.BufferedReader) -> AsyncIterator[bytes]:
    file = unpacked(packed)
    try:
        while chunk := await asyncio.to_thread(file.read, CHUNK):
            yield chunk
    except Flaw as flaw:
        raise Malformed("invalid_export", str(flaw)) from None
