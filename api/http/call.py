"""One request: its headers, its body, and who is making it."""

import re
from collections.abc import AsyncIterator
from hashlib import sha256
from typing import Any
from urllib.parse import unquote

import msgspec
from litestar.types import Receive

from events.messages import Record
from events.reading import parse, shape
from events.refusals import Forbidden, Malformed, TooLarge, Unauthenticated, Unreadable
from service.access.visitors import Credential, Visitor
from service.games.reader import Reader
from service.live.referee import Conditions
from service.node import Node
from service.store.credentials import Key
from service.store.tickets import Ticket

MAX_BODY = 1024 * 1024
MAX_KEY = 255
UNWANTED = re.compile(r"q=0(\.0*)?")
READING = ("GET", "HEAD")

canonical = msgspec.json.Encoder(order="sorted").encode


class NoFields(Record, frozen=True):
    """The body of a request that takes none."""


class Call:
    def __init__(self, node: Node, scope: Any, receive: Receive) -> None:
        self.node = node
        self.scope = scope
        self.receive = receive
        self.answer_headers: dict[str, str] = {}
        self._headers: dict[bytes, bytes] = dict(scope["headers"])
        self._ticket = _take_ticket(scope) if b"ticket=" in scope["query_string"] else None

    def header(self, name: bytes) -> str | None:
        """`name` is in lower case. An empty header counts as none."""
        value = self._headers.get(name)
        if not value:
            return None
        try:
            return value.decode().strip() or None
        except UnicodeDecodeError:
            # As `fetch` and Python's own client write a header.
            return value.decode("latin-1").strip() or None

    def accepts(self, media_type: str) -> bool:
        ranges = [one.replace(" ", "").lower().split(";") for one in (self.header(b"accept") or "").split(",")]
        return any(kind == media_type and not any(map(UNWANTED.fullmatch, rest)) for kind, *rest in ranges)

    async def chunks(self) -> AsyncIterator[bytes]:
        more = True
        while more:
            message = await self.receive()
            if message["type"] != "http.request":
                raise Unreadable("incomplete_body", "The connection closed before the body was complete.")
            yield message["body"]
            more = message.get("more_body", False)

    async def json(self) -> object:
        """The body, read as JSON whatever its Content-Type. No body at all reads as an empty object."""
        body = b""
        declared = self._headers.get(b"content-length", b"")
        if declared.isdigit() and int(declared) > MAX_BODY:
            raise _too_large()
        async for chunk in self.chunks():
            body += chunk
            if len(body) > MAX_BODY:
                raise _too_large()
        return parse(body or b"{}")

    def conditions(self, body: object) -> Conditions:
        key = self.header(b"idempotency-key")
        if key is not None:
            key = key[1:-1] if len(key) > 1 and key[0] == key[-1] == '"' else key
            if not 0 < len(key) <= MAX_KEY:
                raise Malformed("invalid_header", f"An Idempotency-Key has 1 to {MAX_KEY} characters.")
        return Conditions(key, sha256(canonical(body)).digest()[:16] if key else None, self._expected_head())

    def _expected_head(self) -> tuple[int, ...] | None:
        tag = self.header(b"if-match")
        if tag is None or tag == "*":
            return None
        # A proxy that compresses an answer makes its ETag weak.
        if number := re.fullmatch(r'(?:W/)?"?([0-9]{1,10})"?', tag):
            return (int(number[1]),)
        raise Malformed("invalid_header", 'If-Match holds the number of the last act that you saw, such as "41".')

    async def credential(self) -> Credential:
        scheme, _, secret = (self.header(b"authorization") or "").partition(" ")
        if scheme.lower() == "bearer" and (secret := secret.strip()):
            credential = await self.node.access.identify(secret)
        elif self._ticket:
            credential = await self.node.access.identify_ticket(self._ticket)
        else:
            raise Unauthenticated("no_credential", "Send an API key or a member token as `Authorization: Bearer ...`.")
        if isinstance(credential, Ticket) and self.scope["method"] not in READING:
            raise Forbidden("read_only", "A ticket can only read. Send the member's token.")
        return credential

    async def key(self) -> Key:
        return await self.node.access.admit_key(await self.credential())

    async def visitor(self, game: str, seeing_as: str | None = None) -> Visitor:
        credential = await self.credential()
        visitor = await self.node.access.visit(credential, game, self.header(b"chronicler-member"), seeing_as)
        self.scope["game"] = visitor.game.id
        return visitor

    async def bodiless_visitor(self, game: str) -> Visitor:
        """For a change that takes no fields. To ignore one would be to do something other than what was asked."""
        visitor = await self.visitor(game)
        shape(await self.json(), NoFields)
        return visitor

    async def reader(self, game: str, seeing_as: str | None) -> Reader:
        return await Reader.for_visitor(await self.visitor(game, seeing_as))


def _take_ticket(scope: Any) -> str | None:
    """A ticket is a credential, not a part of any route's query, so it is taken out before that is read."""
    parts: list[bytes] = scope["query_string"].split(b"&")
    tickets = [part.removeprefix(b"ticket=") for part in parts if part.startswith(b"ticket=")]
    scope["query_string"] = b"&".join(part for part in parts if not part.startswith(b"ticket="))
    return unquote(tickets[-1]) if tickets else None


def _too_large() -> TooLarge:
    return TooLarge("too_large", "A body may hold at most 1 MB (1,048,576 bytes).")
