"""Replays."""

from collections.abc import AsyncIterator
from typing import Annotated

import msgspec
from msgspec import Meta

from api.http.call import Call
from api.http.operations import Viewing, operation
from api.http.responses import NDJSON, StreamedResponse, in_chunks, line
from api.http.shapes import PatchedAct
from api.routes.state import Cursor
from events.messages import Record
from events.words import ActNumber, Word
from projections.showing.transcript import Transcript
from projections.views import View
from service.games.games import current_row
from service.games.reader import HistoryKind
from service.runtime.pacing import Pace

MARKDOWN = "text/markdown"


class ReplayFormat(Word):
    """Lines of JSON for a program, or a transcript for people."""

    NDJSON = "ndjson"
    MARKDOWN = "markdown"


class ReplayStart(Record, frozen=True):
    """The first line of a replay: the state before its first act."""

    state: View


class ReplayQuery(Viewing, frozen=True, kw_only=True):
    session: Annotated[ActNumber | None, Meta(description="Replay this session.")] = None
    first: Annotated[Cursor | None, Meta(description="The first act to replay.")] = msgspec.field(
        default=None, name="from"
    )
    to: Annotated[ActNumber | None, Meta(description="The last act to replay.")] = None
    history: Annotated[
        HistoryKind | None, Meta(description="By default `played`, and `corrected` for a transcript.")
    ] = None
    format: Annotated[ReplayFormat | None, Meta(description="By default, as `Accept` asks.")] = None


@operation("GET", "/v1/games/{game}/replay", produces={NDJSON: ReplayStart | PatchedAct, MARKDOWN: str})
async def replay(call: Call, game: str, query: ReplayQuery) -> StreamedResponse:
    """Replay a session, or any run of acts.

    The first line is `{"state": ...}`, the state before the first act. Each act follows with its `patch`.
    With `Accept: text/markdown` or `format=markdown` it is a transcript to read instead.
    """
    reader = await call.reader(game, query.seeing_as)
    markdown = query.format is ReplayFormat.MARKDOWN if query.format else call.accepts(MARKDOWN)
    history = query.history or (HistoryKind.CORRECTED if markdown else HistoryKind.PLAYED)
    first, last = await reader.bounds(query.session, query.first, query.to, history)
    start = await reader.table_at(first - 1, history)

    async def lines() -> AsyncIterator[bytes]:
        yield line(ReplayStart(reader.projection.show(start, reader.viewer, reader.names)))
        async for act in reader.replay(start, last, history):
            yield line(act)

    async def passages(transcript: Transcript, opening: str) -> AsyncIterator[bytes]:
        pace = Pace()
        yield opening.encode()
        async for step in reader.steps_to_show(start, last, history):
            yield transcript.passage(step).encode()
            await pace.pause()

    if not markdown:
        return StreamedResponse(in_chunks(lines()), NDJSON)
    transcript = Transcript(reader.projection, reader.viewer, reader.names)
    table, corrected = await reader.table_at(last, history), history is HistoryKind.CORRECTED
    name = (await current_row(call.node, reader.game)).name
    opening = transcript.opening(name, reader.game.ruleset.name, table, corrected=corrected)
    return StreamedResponse(in_chunks(passages(transcript, opening)), f"{MARKDOWN}; charset=utf-8")
