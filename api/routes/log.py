"""Log.

Every act, as it was played or as rulings have corrected it.
"""

import re
from typing import Annotated

from msgspec import Meta

from api.http.call import Call
from api.http.operations import Viewing, operation
from api.routes.state import Cursor
from events.messages import Record
from events.refusals import NotFound
from events.words import ActNumber, Name
from projections.showing.acts import ShownAct
from projections.showing.sessions import Session
from service.games.filters import Filters
from service.games.members import require_known_member
from service.games.pages import ActPage, Order, Pager, Window
from service.games.reader import HistoryKind
from service.search.searches import TextSearch


class ActQuery(Viewing, frozen=True, kw_only=True):
    history: HistoryKind = HistoryKind.PLAYED


class LogQuery(ActQuery, frozen=True, kw_only=True):
    after: Annotated[Cursor, Meta(description="Only acts after this one.")] = 0
    before: Annotated[Cursor | None, Meta(description="Only acts before this one.")] = None
    order: Order = Order.ASC
    limit: Annotated[int, Meta(ge=1, le=1000, description="The most acts on the page.")] = 100
    session: Annotated[ActNumber | None, Meta(description="Only acts of this session.")] = None
    character: Annotated[Name | None, Meta(description="Only acts that concern this character.")] = None
    type: Annotated[Name | None, Meta(description="Only acts with a command or event of this type.")] = None
    member: Annotated[Name | None, Meta(description="Only acts played by this member, by id or name.")] = None
    q: Annotated[
        Name | None,
        Meta(description="Only acts whose `text` has each of these words, in any case, whole or inside a longer one."),
    ] = None


class SessionList(Record, frozen=True):
    """A game's sittings, oldest first."""

    sessions: tuple[Session, ...]


@operation("GET", "/v1/games/{game}/acts")
async def list_acts(call: Call, game: str, query: LogQuery) -> ActPage:
    """Read a page of the log.

    With a filter or `q` a page can be short, or empty, before the end; go on until `next` is null.
    """
    reader = await call.reader(game, query.seeing_as)
    if query.member is not None:
        await require_known_member(call.node.database, reader, query.member)
    filters = Filters(query.session, query.character, query.type, query.member)
    search = TextSearch(call.node.database, reader, query.history, query.q) if query.q else None
    window = Window(query.after, query.before, query.order, query.limit)
    return await Pager(reader, query.history, filters, search).page(window)


@operation("GET", "/v1/games/{game}/acts/{number}")
async def get_act(call: Call, game: str, number: str, query: ActQuery) -> ShownAct:
    """Read one act."""
    reader = await call.reader(game, query.seeing_as)
    if not re.fullmatch(r"[0-9]{1,18}", number):
        raise NotFound("no_such_act", "Acts are numbered 1, 2, 3.")
    return await reader.act(int(number), query.history)


@operation("GET", "/v1/games/{game}/sessions")
async def list_sessions(call: Call, game: str, query: Viewing) -> SessionList:
    """List the sessions."""
    reader = await call.reader(game, query.seeing_as)
    return SessionList(tuple((await reader.sessions()).values()))
