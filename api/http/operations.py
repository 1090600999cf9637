"""An operation is a route together with its types, which both check requests and describe the API."""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, Any, TypeVar, cast, get_type_hints
from urllib.parse import parse_qsl

import msgspec
from msgspec import Meta

from api.http.call import Call
from api.http.responses import JSON
from events.messages import Record
from events.reading import shape
from events.refusals import Malformed, NotFound
from events.words import Name

Q = TypeVar("Q")
Handler = Callable[..., Awaitable[object]]

# The headers that every write to a game honours.
CONDITIONAL = ("Idempotency-Key", "If-Match")
TRUTHS = {"true": True, "false": False, "1": True, "0": False}


class NoQuery(Record, frozen=True, kw_only=True):
    pass


class Viewing(NoQuery, frozen=True, kw_only=True):
    """The query of every read."""

    seeing_as: Annotated[Name | None, Meta(description="GM: see what this member, or `spectator`, sees.")] = (
        msgspec.field(default=None, name="as")
    )


@dataclass(frozen=True)
class Operation:
    """The handler takes the call, the path's parameters by name, and `query` if it wants one, typed by a struct."""

    method: str
    path: str
    handler: Handler
    status: int = 200
    # The type of the JSON that the handler reads, or of one line of it if it `consumes` NDJSON.
    body: object | None = None
    consumes: str = JSON
    # Where the return type does not say it: each media type, with the type of the JSON, of one NDJSON line, or `str`.
    # For server-sent events, a mapping from each event's name to the type of its data.
    produces: Mapping[str, object] | None = None
    # The headers that it reads or sets, beyond those of credentials: "Idempotency-Key", "If-Match", "ETag", ...
    headers: tuple[str, ...] = ()
    # Needs no credential.
    public: bool = False
    # Refuses member tokens.
    key_only: bool = False
    # Part of the API, and so of its OpenAPI document. Pages and their files are not.
    documented: bool = True
    # Served without the framework's request machinery, which costs about as much as the rest of an act.
    thin: bool = False

    @cached_property
    def query(self) -> type | None:
        kind: type | None = get_type_hints(self.handler).get("query")
        return kind

    def run(self, call: Call, parameters: Mapping[str, str]) -> Awaitable[object]:
        if "\0" in "".join(parameters.values()):
            raise NotFound("not_found", "There is nothing at this address.")
        written = call.scope["query_string"]
        if self.query is not None:
            return self.handler(call, query=_read_query(written, self.query), **parameters)
        if written:
            _read_query(written, NoQuery)
        return self.handler(call, **parameters)


def operation(method: str, path: str, **traits: Any) -> Callable[[Handler], Operation]:
    return lambda handler: Operation(method, path, handler, **traits)


def _read_query(written: bytes, kind: type[Q]) -> Q:
    """An empty parameter counts as none; an unknown one is refused, since ignoring a filter gives a wrong answer."""
    given: dict[str, Any] = dict(parse_qsl(written.decode(errors="replace")))
    for name, value in given.items():
        if "\0" in value:
            raise Malformed("invalid_field", f"`{name[:200]}` holds a NUL character.", field=name[:200])
        if name in _fields_taking(cast("Any", kind), msgspec.inspect.IntType) and re.fullmatch(r"-?[0-9]{1,18}", value):
            given[name] = int(value)
        elif name in _fields_taking(cast("Any", kind), msgspec.inspect.BoolType):
            given[name] = TRUTHS.get(value.lower(), value)
    return shape(given, kind)


@cache
def _fields_taking(kind: Any, wanted: type) -> frozenset[str]:
    described = msgspec.inspect.type_info(kind)
    assert isinstance(described, msgspec.inspect.StructType)
    return frozenset(field.encode_name for field in described.fields if _takes(field.type, wanted))


def _takes(kind: msgspec.inspect.Type, wanted: type) -> bool:
    if isinstance(kind, msgspec.inspect.Metadata):
        return _takes(kind.type, wanted)
    if isinstance(kind, msgspec.inspect.UnionType):
        return any(_takes(one, wanted) for one in kind.types)
    return isinstance(kind, wanted)
