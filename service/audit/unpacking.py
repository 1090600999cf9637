"""An export may come compressed with gzip. Its first bytes say so, whatever its name or its headers say."""

import gzip
import io
import zlib
from typing import Any

from service.audit.format import Flaw

GZIP = b"\x1f\x8b"


def is_packed(file: io.BufferedReader) -> bool:
    return file.peek(len(GZIP)).startswith(GZIP)


def unpacked(file: io.BufferedReader) -> io.BufferedReader:
    """Reading it raises `Flaw` where the compressed data is damaged."""
    return io.BufferedReader(_Unpacking(file)) if is_packed(file) else file


class _Unpacking(io.RawIOBase):
    def __init__(self, file: io.BufferedReader) -> None:
        self._file = gzip.GzipFile(fileobj=file, mode="rb")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            return self._file.readinto1(buffer)
        except EOFError:
            raise Flaw("The gzip file is cut short.") from None
        except (gzip.BadGzipFile, zlib.error) as error:
            # It began as gzip, so this can only be said of what comes after.
            if str(error).startswith("Not a gzipped file"):
                raise Flaw("The gzip file is damaged: something has been added after its end.") from None
            raise Flaw(f"The gzip file is damaged ({error}).") from None
