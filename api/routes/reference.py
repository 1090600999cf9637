"""The reference: the OpenAPI document, and a page that shows it."""

import asyncio
from functools import cache
from importlib.resources import files

from api.http.call import Call
from api.http.operations import operation
from api.http.responses import Response
from api.openapi.document import document_of
from api.routes import all_operations
from events.codec import encode
from events.refusals import NotFound

PAGE_FILES = {
    "reference.js": "text/javascript; charset=utf-8",
    "entries.js": "text/javascript; charset=utf-8",
    "schemas.js": "text/javascript; charset=utf-8",
    "text.js": "text/javascript; charset=utf-8",
    "reference.css": "text/css; charset=utf-8",
}
ONLY_OUR_OWN = {"content-security-policy": "default-src 'self'; img-src data:; frame-ancestors 'none'"}


@operation("GET", "/openapi.json", public=True, documented=False)
async def get_openapi(call: Call) -> Response:
    # Working it out loads every ruleset, and games in play should not wait for that.
    return Response(await asyncio.to_thread(encoded_document))


@operation("GET", "/docs", public=True, documented=False)
async def get_reference(call: Call) -> Response:
    # The page's links are relative, since a proxy may serve us under a path that we cannot know.
    if call.scope["raw_path"].endswith(b"/"):
        return Response(b"", status=308, headers={"location": "../docs"})
    return Response(_page_file("index.html"), "text/html; charset=utf-8", headers=ONLY_OUR_OWN)


@operation("GET", "/docs/{file}", public=True, documented=False)
async def get_reference_file(call: Call, file: str) -> Response:
    if file not in PAGE_FILES:
        raise NotFound("not_found", "There is nothing at this address.")
    return Response(_page_file(file), PAGE_FILES[file])


@cache
def encoded_document() -> bytes:
    return encode(document_of(all_operations()))


@cache
def _page_file(name: str) -> bytes:
    return (files("api.openapi") / "page" / name).read_bytes()
