"""A file's header, and then its acts as they pass verification, without holding up the games being played."""

import asyncio
import io
import os
import sys
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress

import msgspec

from events.refusals import Unavailable
from service.audit import checker
from service.audit.checker import LENGTH, Finding
from service.audit.format import BadExport, ExportHeader
from service.audit.verifying import Checked, Verification
from service.runtime.pacing import Pace

LONG_LINE = 256 * 1024
# Checking a smaller file takes less time than starting a process.
LARGE_FILE = 16 * 1024 * 1024
READ_AHEAD = 1024 * 1024

Items = AsyncGenerator[ExportHeader | Checked, None]

_read_finding = msgspec.msgpack.Decoder(Finding).decode


async def checking(file: io.BufferedReader) -> Items:
    """The file holds only if this ends without `BadExport`. No process starts until an act is asked for."""
    start = file.tell() if _is_large(file) else None
    async with aclosing(_in_this_process(file)) as items:
        header = await anext(items)
        yield header
        if start is None:
            async for item in items:
                yield item
            return
    os.lseek(file.fileno(), start, os.SEEK_SET)
    async with aclosing(_in_another_process(file)) as findings:
        async for finding in findings:
            for item in finding.acts:
                yield item
    if finding.fault:
        raise BadExport(*finding.fault)
    if finding.holds != header:
        raise BadExport(1, None, "The file changed while it was being read.")


def _is_large(file: io.BufferedReader) -> bool:
    """A pipe, or a file that is being unpacked, cannot be read from its start again."""
    return isinstance(file.raw, io.FileIO) and file.seekable() and os.fstat(file.fileno()).st_size >= LARGE_FILE


async def _in_this_process(file: io.BufferedReader) -> Items:
    """A very long line cannot be checked between two pauses, so it is checked in a thread."""
    verification, pace = Verification(file), Pace()
    items = iter(verification)
    while True:
        is_long = verification.in_hand > LONG_LINE
        item = await asyncio.to_thread(next, items, False) if is_long else next(items, False)
        if isinstance(item, bool):
            return
        if item is not None:
            yield item
        await pace.pause()


async def _in_another_process(file: io.BufferedReader) -> AsyncGenerator[Finding, None]:
    # -P keeps the working directory's modules out. In a session of its own, it leaves Ctrl-C to us.
    command, pipe = (sys.executable, "-P", "-m", checker.__name__), asyncio.subprocess.PIPE
    try:
        process = await asyncio.create_subprocess_exec(
            *command, stdin=file.fileno(), stdout=pipe, limit=READ_AHEAD, start_new_session=True
        )
    except OSError as error:
        raise Unavailable("no_room", "The server has no room to check this file just now.") from error
    assert process.stdout is not None
    try:
        finding = Finding([])
        while not (finding.fault or finding.holds):
            (length,) = LENGTH.unpack(await process.stdout.readexactly(LENGTH.size))
            yield (finding := _read_finding(await process.stdout.readexactly(length)))
    except asyncio.IncompleteReadError:
        raise Unavailable("no_room", "The process that checks the file was stopped, perhaps for memory.") from None
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.communicate()
