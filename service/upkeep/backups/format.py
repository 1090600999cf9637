"""Version 1 of the backup file, which docs/operations.md specifies. Files in it must stay readable for good."""

import asyncio
import gzip
import zlib
from collections.abc import AsyncIterator, Callable
from datetime import datetime
from typing import IO, Final, TypeVar

import msgspec
from msgspec import Struct

from events.codec import encode

FORMAT: Final = "chronicler-backup"
VERSION: Final = 1
# As COPY ends its text. It doubles every backslash in the data, so no row looks like this.
END_OF_ROWS = b"\\.\n"
LONGEST_HEADING = 1024 * 1024
CHUNK = 1024 * 1024

T = TypeVar("T")


class BackupError(Exception):
    """A backup or a restore was refused, and changed nothing."""


class Label(Struct, frozen=True):
    """What the first line holds in every version."""

    format: str
    version: int


class Section(Struct, frozen=True):
    table: str
    columns: list[str]


class Header(Label, frozen=True):
    taken: datetime
    # The schema that the rows fit.
    migrations: list[str]
    sections: list[Section]


def damaged() -> BackupError:
    return BackupError("The backup is cut short or damaged.")


class BackupWriter:
    """Files are read and written in a thread, since a pipe can block for as long as it likes."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = gzip.GzipFile(filename="", fileobj=file, mode="wb", compresslevel=3)

    async def begin(self, header: Header) -> None:
        await self.write(encode(header) + b"\n")

    async def write(self, rows: bytes) -> None:
        await self._in_thread(lambda: self._file.write(rows))

    async def end_section(self) -> None:
        await self.write(END_OF_ROWS)

    async def finish(self) -> None:
        await self._in_thread(self._file.close)

    async def _in_thread(self, work: Callable[[], object]) -> None:
        try:
            await asyncio.to_thread(work)
        except OSError as error:
            # Inside a transaction, an OSError would be taken for the database's.
            raise BackupError(f"Cannot write the backup: {error.strerror}.") from None


class BackupReader:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = gzip.GzipFile(fileobj=file, mode="rb")
        self.header = self._header()

    async def rows(self) -> AsyncIterator[bytes]:
        """The next section, as COPY's text."""
        ended = False
        while not ended:
            chunk, ended = await asyncio.to_thread(self._checked, self._chunk)
            yield chunk

    async def finish(self) -> None:
        """Reading to the end checks the whole file against its checksum."""
        if await asyncio.to_thread(self._checked, lambda: self._file.read(1)):
            raise damaged()

    def _header(self) -> Header:
        try:
            line = self._file.readline(LONGEST_HEADING)
            label = msgspec.json.decode(line, type=Label)
        except (EOFError, zlib.error):
            raise damaged() from None
        except (OSError, ValueError, msgspec.DecodeError, RecursionError):
            label = None
        if label is None or label.format != FORMAT:
            raise BackupError("This is not a file from `chronicler backup`. For a game's export, use `import`.")
        if label.version != VERSION:
            raise BackupError(f"The backup has version {label.version}, and this release reads version {VERSION}.")
        return self._checked(lambda: msgspec.json.decode(line, type=Header))

    def _chunk(self) -> tuple[bytes, bool]:
        chunk = bytearray()
        while len(chunk) < CHUNK and (line := self._file.readline()) != END_OF_ROWS:
            if not line:
                raise damaged()
            chunk += line
        return bytes(chunk), len(chunk) < CHUNK

    def _checked(self, read: Callable[[], T]) -> T:
        try:
            return read()
        except (OSError, EOFError, zlib.error, msgspec.DecodeError):
            raise damaged() from None
