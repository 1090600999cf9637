"""Streams."""

from typing import Annotated

from msgspec import Meta

from api.http.call import Call
from api.http.operations import Viewing, operation
from api.http.responses import EVENT_STREAM, StreamedResponse
from api.http.shapes import PatchedAct
from api.routes.state import Cursor
from projections.views import View
from service.streams.all_games import GameHead, follow_all
from service.streams.data import DataDeleted, DataReset, DataSet
from service.streams.one_game import Listener


class StreamQuery(Viewing, frozen=True, kw_only=True):
    after: Annotated[Cursor | None, Meta(description="Start with the act after this one, not with a state.")] = None
    data: Annotated[bool, Meta(description="Also send the game's data, and changes to it.")] = False


@operation(
    "GET",
    "/v1/games/{game}/stream",
    thin=True,
    headers=("Last-Event-ID",),
    produces={EVENT_STREAM: {"state": View, "act": PatchedAct, "data": DataSet | DataDeleted, "data_reset": DataReset}},
)
async def follow_game(call: Call, game: str, query: StreamQuery) -> StreamedResponse:
    """Follow a game, as server-sent events.

    `event: state` carries the whole state, and may come at any time. `event: act` carries an act with the `patch`
    from your previous state to the new one. `Last-Event-ID` resumes with no gap and no repeat.

    With `data=true`, `event: data` carries each entry that you can see, and then each change. After the rare
    `event: data_reset`, forget the entries that you hold: all of them follow again.
    """
    listener = Listener(call.node, await call.visitor(game, query.seeing_as))
    await listener.open(query.after, call.header(b"last-event-id"), with_data=query.data)
    return StreamedResponse(listener.messages(), EVENT_STREAM)


@operation(
    "GET", "/v1/stream", thin=True, key_only=True, produces={EVENT_STREAM: {"head": GameHead, "erased": GameHead}}
)
async def follow_games(call: Call) -> StreamedResponse:
    """Follow all of the application's games, as server-sent events.

    Takes an API key. `event: head` comes for each game on connecting, then whenever a game is created or moves on;
    acts in quick succession may share one. `event: erased` comes when a game is erased.
    """
    key = await call.key()
    call.node.streams.require_room(key, None)
    return StreamedResponse(follow_all(call.node, key), EVENT_STREAM)
