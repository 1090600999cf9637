"""State.

The game as you may see it, now or after any act. The `ETag` is the number of the last act that it includes.
"""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from api.http.call import Call
from api.http.operations import Viewing, operation
from api.http.shapes import AnyCombat, AnyContent, AnyDebts, AnySheet
from events.refusals import Broken, NotFound
from events.words import MAX_NUMBER, Document
from projections.names import find
from projections.showing.redaction import open_content
from projections.views import Prompt, View
from service.games.reader import HistoryKind

Cursor = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]


class StateQuery(Viewing, frozen=True, kw_only=True):
    at: Annotated[Cursor | None, Meta(description="The state after this act. By default, the latest.")] = None
    history: HistoryKind = HistoryKind.PLAYED


async def _view(call: Call, game: str, query: StateQuery) -> Any:
    view = await (await call.reader(game, query.seeing_as)).state(query.at, query.history)
    call.answer_headers["etag"] = f'"{view.at}"'
    return view


@operation("GET", "/v1/games/{game}/state", headers=("ETag",))
async def get_state(call: Call, game: str, query: StateQuery) -> View:
    """Read the whole state, as you may see it."""
    view: View = await _view(call, game, query)
    return view


@operation("GET", "/v1/games/{game}/state/sheets", headers=("ETag",))
async def get_sheets(call: Call, game: str, query: StateQuery) -> dict[str, AnySheet]:
    """Read every sheet, by id."""
    sheets: dict[str, AnySheet] = (await _view(call, game, query)).sheets
    return sheets


@operation("GET", "/v1/games/{game}/state/sheets/{character}", headers=("ETag",))
async def get_sheet(call: Call, game: str, character: str, query: StateQuery) -> AnySheet:
    """Read one sheet, by id or name."""
    try:
        return find((await _view(call, game, query)).sheets, character[:200], "character")
    except Broken as unknown:
        raise NotFound(unknown.code, unknown.detail, **unknown.extra) from None


@operation("GET", "/v1/games/{game}/state/debts", headers=("ETag",))
async def get_debts(call: Call, game: str, query: StateQuery) -> AnyDebts:
    """Read the open Debts."""
    return getattr(await _view(call, game, query), "debts", ())


@operation("GET", "/v1/games/{game}/state/combat", headers=("ETag",))
async def get_combat(call: Call, game: str, query: StateQuery) -> AnyCombat:
    """Read the fight, which is null when there is none."""
    return getattr(await _view(call, game, query), "combat", None)


@operation("GET", "/v1/games/{game}/state/prompts", headers=("ETag",))
async def get_prompts(call: Call, game: str, query: StateQuery) -> tuple[Prompt, ...]:
    """Read the open prompts."""
    prompts: tuple[Prompt, ...] = (await _view(call, game, query)).prompts
    return prompts


@operation("GET", "/v1/games/{game}/content")
async def get_content(call: Call, game: str, query: StateQuery) -> AnyContent:
    """Read the game's content, by kind and id.

    Kinds that hold secrets, such as a bestiary, are shown to the GM alone.
    """
    reader = await call.reader(game, query.seeing_as)
    table = await reader.table_at(reader.head if query.at is None else query.at, query.history)
    content: Document = msgspec.to_builtins(table.content, str_keys=True)
    return content if reader.viewer.is_gm else open_content(reader.projection, content)
