"""Data.

What a client keeps beside a game, such as the positions of tokens or the ids of chat messages. It is outside the log.
"""

from types import NoneType
from typing import Annotated

from msgspec import Meta

from api.http.call import Call
from api.http.operations import CONDITIONAL, Viewing, operation
from events.reading import shape
from events.refusals import Malformed
from service.data import entries
from service.data.entries import DataEntry, DataKey, DataPage, NewData, Tags

ENTRY = "/v1/games/{game}/data/{key}"


class DataQuery(Viewing, frozen=True, kw_only=True):
    prefix: Annotated[DataKey | None, Meta(description="Only keys that start with this.")] = None
    after: Annotated[DataKey | None, Meta(description="The `next` of the page before.")] = None
    limit: Annotated[int, Meta(ge=1, le=1000, description="The most entries on a page.")] = 100


def _checked(key: str) -> str:
    try:
        return shape(key, DataKey)
    except Malformed:
        detail = "A key is 1 to 200 of the letters A-Z and a-z, digits, `.`, `_`, `:` and `-`."
        raise Malformed("invalid_field", detail, field="key") from None


def _tags(call: Call) -> Tags:
    return Tags(call.tags(b"if-match"), call.tags(b"if-none-match"))


@operation("GET", "/v1/games/{game}/data")
async def list_data(call: Call, game: str, query: DataQuery) -> DataPage:
    """List the entries that you can see."""
    visitor = await call.visitor(game, query.seeing_as)
    return await entries.page(call.node.database, visitor, query.prefix or "", query.after or "", query.limit)


@operation("GET", ENTRY, headers=("ETag",))
async def get_data(call: Call, game: str, key: str, query: Viewing) -> DataEntry:
    """Read an entry."""
    entry = await entries.read(call.node.database, await call.visitor(game, query.seeing_as), _checked(key))
    call.answer_headers["etag"] = entry.etag
    return entry


@operation("PUT", ENTRY, body=NewData, headers=(*CONDITIONAL, "ETag"))
async def put_data(call: Call, game: str, key: str) -> DataEntry:
    """Store an entry.

    A GM or the API key may write any key, and a player those that start with their member id and a dot. `If-Match`
    takes the entry's `ETag`, and `If-None-Match: *` writes only if there is no entry.
    """
    visitor, body = await call.visitor(game), await call.json()
    write = call.write(game, body, of_head=False)
    entry = await entries.put(visitor, _checked(key), shape(body, NewData), _tags(call), write)
    call.node.data.hint(game)
    call.answer_headers["etag"] = entry.etag
    return entry


@operation("DELETE", ENTRY, status=204, headers=CONDITIONAL)
async def delete_data(call: Call, game: str, key: str) -> None:
    """Delete an entry.

    For whoever may write it. `If-Match` takes the entry's `ETag`.
    """
    visitor, write = await call.bodiless_visitor(game), call.write(game, of_head=False)
    await write.once(entries.delete(visitor, _checked(key), _tags(call), write), NoneType)
    call.node.data.hint(game)
