"""Replays."""

from collections.abc import AsyncIterator
from typing import Annotated

import msgspec
from msgspec import Meta

from api.http.answers import NDJSON, Flowing, in_chunks, line
from api.http.call import Call
from api.http.operations import Viewing, operation
from api.routes.state import Cursor
from events.words import ActNumber
from service.reading import Telling


class ReplayQuery(Viewing, frozen=True, kw_only=True):
    session: ActNumber | None = None
    first: Annotated[Cursor | None, Meta(description="The first act to replay.")] = msgspec.field(
        default=None, name="from"
    )
    to: Annotated[ActNumber | None, Meta(description="The last act to replay.")] = None
    history: Telling | None = None


@operation("GET", "/v1/games/{game}/replay")
async def replay(call: Call, game: str, query: ReplayQuery) -> Flowing:
    """Replay a session, or any run of acts.

    The first line is `{"state": ...}`, the state before the first act. Each act follows with its `patch`.
    """
    reader, telling = await call.reader(game, query.seeing_as), query.history or Telling.PLAYED
    first, last = await reader.bounds(query.session, query.first, query.to, telling)
    start = await reader.table_at(first - 1, telling)

    async def lines() -> AsyncIterator[bytes]:
        yield line({"state": reader.projection.show(start, reader.viewer)})
        async for act in reader.replay(start, last, telling):
            yield line(act)

    return Flowing(in_chunks(lines()), NDJSON)
