"""Streams."""

from typing import Annotated

from msgspec import Meta

from api.http.answers import EVENT_STREAM, Flowing
from api.http.call import Call
from api.http.operations import Viewing, operation
from api.routes.state import Cursor
from service.following import Listener


class StreamQuery(Viewing, frozen=True, kw_only=True):
    after: Annotated[Cursor | None, Meta(description="Start with the act after this one, not with a state.")] = None


@operation("GET", "/v1/games/{game}/stream", thin=True)
async def follow_game(call: Call, game: str, query: StreamQuery) -> Flowing:
    """Follow a game, as server-sent events.

    `event: state` carries the whole state, and may come at any time. `event: act` carries an act with the `patch`
    from your previous state to the new one. `Last-Event-ID` resumes with no gap and no repeat.
    """
    listener = Listener(call.node, await call.visitor(game, query.seeing_as))
    await listener.open(query.after, call.header(b"last-event-id"))
    return Flowing(listener.messages(), EVENT_STREAM)
