"""One request: its headers, its body, and who is making it."""

import re
from collections.abc import AsyncIterator
from hashlib import sha256
from typing import Any
from urllib.parse import unquote

import msgspec
from litestar.types import Receive

from api.http.negotiation import ANY, preference, prefers, tags_in
from api.http.responses import JSON
from events.messages import Record
from events.reading import parse, shape
from events.refusals import Forbidden, Malformed, TooLarge, Unauthenticated, Unreadable
from service.access.visitors import Credential, Visitor
from service.access.writes import Write
from service.games.reader import Reader
from service.live.referee import Conditions
from service.node import Node
from service.store.credentials import Key
from service.store.shares import ShareToken
from service.store.tickets import Ticket

MAX_BODY = 1024 * 1024
MAX_KEY = 255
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
        self._head: int | None = None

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

    def tags(self, name: bytes) -> list[str] | None:
        header = self.header(name)
        return None if header is None else tags_in(header)

    def accepts(self, media_type: str) -> bool:
        """Whether the client would rather have this than the route's JSON."""
        return prefers(self.header(b"accept") or "", media_type, [JSON, *(self.scope["operation"].produces or ())])

    def wants_minimal(self) -> bool:
        """Whether the client asked for a minimal answer. If so, the answer says that it is one."""
        prefer = self.header(b"prefer")
        if prefer is None or preference(prefer, "return") != "minimal":
            return False
        self.answer_headers["preference-applied"] = "return=minimal"
        return True

    async def chunks(self) -> AsyncIterator[bytes]:
        more = True
        while more:
            chunk, more = _chunk_in(await self.receive())
            yield chunk

    async def json(self) -> object:
        """The body, read as JSON whatever its Content-Type. No body at all reads as an empty object."""
        body, more = b"", True
        declared = self._headers.get(b"content-length", b"")
        if declared.isdigit() and int(declared) > MAX_BODY:
            raise _too_large()
        # Not through `chunks`: the event loop keeps track of each async generator, at a cost to every act.
        while more:
            chunk, more = _chunk_in(await self.receive())
            body += chunk
            if len(body) > MAX_BODY:
                raise _too_large()
        return parse(body or b"{}")

    def conditions(self, body: object) -> Conditions:
        return Conditions(*self._key_and_fingerprint(body), self._expected_head())

    def write(self, game: str, body: object = None, *, secret: str | None = None, of_head: bool = True) -> Write:
        """`secret` stands in for a credential. Without `of_head`, `If-Match` is left for the route to read."""
        request = self._key_and_fingerprint([self.scope["method"], self.scope["path"], body])
        conditions = Conditions(*request, self._expected_head() if of_head else None)
        if secret is not None:
            return Write(self.node.database, conditions, secret, game)
        return Write(self.node.database, conditions, self._bearer(), f"{game} {self.header(b'chronicler-member')}")

    def _key_and_fingerprint(self, body: object) -> tuple[str | None, bytes | None]:
        key = self.header(b"idempotency-key")
        if key is None:
            return None, None
        key = key[1:-1] if len(key) > 1 and key[0] == key[-1] == '"' else key
        if not 0 < len(key) <= MAX_KEY:
            raise Malformed("invalid_header", f"An Idempotency-Key has 1 to {MAX_KEY} characters.")
        return key, sha256(canonical(body)).digest()[:16]

    def _expected_head(self) -> tuple[int, ...] | None:
        tags = self.tags(b"if-match")
        if tags is None or tags == [ANY]:
            return None
        if tags and all(re.fullmatch(r"[0-9]{1,10}", tag) for tag in tags):
            return tuple(map(int, tags))
        raise Malformed("invalid_header", 'If-Match holds the number of the last act that you saw, such as "41".')

    def _bearer(self) -> str:
        scheme, _, secret = (self.header(b"authorization") or "").partition(" ")
        return secret.strip() if scheme.lower() == "bearer" else ""

    async def credential(self) -> Credential:
        if secret := self._bearer():
            credential = await self.node.access.identify(secret)
        elif self._ticket:
            credential = await self.node.access.identify_ticket(self._ticket)
        else:
            raise Unauthenticated("no_credential", "Send an API key or a member token as `Authorization: Bearer ...`.")
        if isinstance(credential, (Ticket, ShareToken)) and self.scope["method"] not in READING:
            raise Forbidden("read_only", "A ticket or a share link can only read. Send the member's token.")
        return credential

    async def key(self) -> Key:
        return await self.node.access.admit_key(await self.credential())

    async def visitor(self, game: str, seeing_as: str | None = None) -> Visitor:
        credential = await self.credential()
        visitor = await self.node.access.visit(credential, game, self.header(b"chronicler-member"), seeing_as)
        self.scope["game"] = visitor.game.id
        return visitor

    async def bodiless_visitor(self, game: str) -> Visitor:
        visitor = await self.visitor(game)
        await self.require_no_fields()
        return visitor

    async def require_no_fields(self) -> None:
        """For a change that takes no fields. To ignore one would be to do something other than what was asked."""
        shape(await self.json(), NoFields)

    async def reader(self, game: str, seeing_as: str | None) -> Reader:
        reader = await Reader.for_visitor(await self.visitor(game, seeing_as))
        self._head = reader.head
        return reader

    def holds_already(self) -> bool:
        """Whether `If-None-Match` names this answer. A past state is always sent, since later acts can alter it."""
        if self.scope["method"] not in READING:
            return False
        etag = self.answer_headers.get("etag", "").strip('"')
        if not etag or (self._head is not None and etag != str(self._head)):
            return False
        return not {ANY, etag}.isdisjoint(self.tags(b"if-none-match") or ())


def _chunk_in(message: Any) -> tuple[bytes, bool]:
    """A piece of the body, and whether more follows."""
    if message["type"] != "http.request":
        raise Unreadable("incomplete_body", "The connection closed before the body was complete.")
    return message["body"], message.get("more_body", False)


def _take_ticket(scope: Any) -> str | None:
    """A ticket is a credential, not a part of any route's query, so it is taken out before that is read."""
    parts: list[bytes] = scope["query_string"].split(b"&")
    tickets = [part.removeprefix(b"ticket=") for part in parts if part.startswith(b"ticket=")]
    scope["query_string"] = b"&".join(part for part in parts if not part.startswith(b"ticket="))
    return unquote(tickets[-1]) if tickets else None


def _too_large() -> TooLarge:
    return TooLarge("too_large", "A body may hold at most 1 MB (1,048,576 bytes).")
