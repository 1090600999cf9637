"""Flat rows on the wire, as JSON or as CSV that is safe to open in a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import AsyncGenerator, Iterable, Mapping
from datetime import datetime
from tempfile import SpooledTemporaryFile

from msgspec import Struct
from msgspec.structs import astuple

from api.http.responses import CHUNK, JSON, Response, StreamedResponse
from events.codec import encode

CSV = "text/csv"
CSV_IN_UTF8 = f"{CSV}; charset=utf-8"
FORMULA_STARTS = ("=", "+", "-", "@")
MOST_IN_MEMORY = 1024 * 1024


def csv_header(kind: type[Struct]) -> bytes:
    return _csv_line(kind.__struct_fields__)


def csv_row(row: Struct) -> bytes:
    return _csv_line(map(_cell, astuple(row)))


def csv_download(name: str) -> dict[str, str]:
    return {"content-disposition": f'attachment; filename="{name}.csv"'}


def _csv_line(cells: Iterable[object]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().encode()


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return encode(value).decode().strip('"')
    if isinstance(value, dict):
        return encode(value).decode()
    return f"'{value}" if isinstance(value, str) and _could_be_formula(value) else value


def _could_be_formula(text: str) -> bool:
    # Some spreadsheets trim a cell first, and some take the full-width signs for the plain ones.
    first = unicodedata.normalize("NFKC", text.lstrip()[:1])
    return first.startswith(FORMULA_STARTS) or text.startswith(("\t", "\r", "\n"))


class Spool:
    """Takes rows as fast as a query gives them, so that a slow client holds no connection and little memory."""

    def __init__(self, kind: type[Struct], *, as_csv: bool) -> None:
        self._as_csv = as_csv
        self._file = SpooledTemporaryFile(MOST_IN_MEMORY)  # noqa: SIM115
        self._file.write(csv_header(kind) if as_csv else b'{"rows":[')
        self._separator = b""

    def add(self, row: Struct) -> None:
        self._file.write(csv_row(row) if self._as_csv else self._separator + encode(row))
        self._separator = b","

    def answer(self, name: str) -> Response | StreamedResponse:
        self._file.write(b"" if self._as_csv else b"]}")
        size = self._file.tell()
        self._file.seek(0)
        media_type = CSV_IN_UTF8 if self._as_csv else JSON
        headers: Mapping[str, str] = csv_download(name) if self._as_csv else {}
        if size > MOST_IN_MEMORY:
            return StreamedResponse(self._chunks(), media_type, headers)
        with self._file:
            return Response(self._file.read(), media_type, headers=headers)

    async def _chunks(self) -> AsyncGenerator[bytes, None]:
        with self._file:
            while chunk := self._file.read(CHUNK):
                yield chunk
