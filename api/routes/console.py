"""The console: a page and its files, which use the API like any other client."""

from functools import cache
from pathlib import Path

from msgspec import Struct

from api.http.call import Call
from api.http.operations import operation
from api.http.responses import Response
from events.refusals import NotFound

FOLDER = Path(__file__).parent.parent / "console"
MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    # With no policy allowed, the browser refuses to parse any string as markup or code.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)
HEADERS = {"content-security-policy": "; ".join(POLICY), "referrer-policy": "no-referrer"}


class AnyQuery(Struct):
    """Mail and chat programs add parameters of their own to the links that pass through them."""


@operation("GET", "/", public=True, documented=False)
async def console_page(call: Call, query: AnyQuery) -> Response:
    return _file("index.html")


@operation("GET", "/console/{folder}/{name}", public=True, documented=False)
async def console_file(call: Call, folder: str, name: str) -> Response:
    return _file(f"{folder}/{name}")


def _file(name: str) -> Response:
    # A request only ever picks from the list, so no path of its making reaches the disk.
    if (path := _files().get(name)) is None:
        raise NotFound("not_found", "The console has no such file.")
    return Response(path.read_bytes(), f"{MEDIA_TYPES[path.suffix]}; charset=utf-8", headers=HEADERS)


@cache
def _files() -> dict[str, Path]:
    return {path.relative_to(FOLDER).as_posix(): path for path in FOLDER.rglob("*") if path.suffix in MEDIA_TYPES}
