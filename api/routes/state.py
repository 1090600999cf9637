"""State."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from api.http.call import Call
from api.http.operations import Viewing, operation
from events.refusals import Broken, NotFound
from events.words import MAX_NUMBER, Document
from projections.names import find
from projections.redaction import open_content
from projections.views import Prompt, View
from service.reading import Telling

Cursor = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]


class StateQuery(Viewing, frozen=True, kw_only=True):
    at: Annotated[Cursor | None, Meta(description="The state after this act. By default, the latest.")] = None
    history: Telling = Telling.PLAYED


async def _view(call: Call, game: str, query: StateQuery) -> Any:
    view = await (await call.reader(game, query.seeing_as)).state(query.at, query.history)
    call.answer_headers["etag"] = f'"{view.at}"'
    return view


@operation("GET", "/v1/games/{game}/state")
async def get_state(call: Call, game: str, query: StateQuery) -> View:
    """Read the whole state, as you may see it."""
    view: View = await _view(call, game, query)
    return view


@operation("GET", "/v1/games/{game}/state/sheets")
async def get_sheets(call: Call, game: str, query: StateQuery) -> object:
    """Read every sheet, by id."""
    return (await _view(call, game, query)).sheets


@operation("GET", "/v1/games/{game}/state/sheets/{character}")
async def get_sheet(call: Call, game: str, character: str, query: StateQuery) -> object:
    """Read one sheet, by id or name."""
    try:
        return find((await _view(call, game, query)).sheets, character[:200], "character")
    except Broken as unknown:
        raise NotFound(unknown.code, unknown.detail, **unknown.extra) from None


@operation("GET", "/v1/games/{game}/state/debts")
async def get_debts(call: Call, game: str, query: StateQuery) -> object:
    """Read the open Debts."""
    return (await _view(call, game, query)).debts


@operation("GET", "/v1/games/{game}/state/combat")
async def get_combat(call: Call, game: str, query: StateQuery) -> object:
    """Read the fight, which is null when there is none."""
    return (await _view(call, game, query)).combat


@operation("GET", "/v1/games/{game}/state/prompts")
async def get_prompts(call: Call, game: str, query: StateQuery) -> tuple[Prompt, ...]:
    """Read the open prompts."""
    prompts: tuple[Prompt, ...] = (await _view(call, game, query)).prompts
    return prompts


@operation("GET", "/v1/games/{game}/content")
async def get_content(call: Call, game: str, query: StateQuery) -> Document:
    """Read the game's content, by kind and id.

    Kinds that hold secrets, such as a bestiary, are shown to the GM alone.
    """
    reader = await call.reader(game, query.seeing_as)
    table = await reader.table_at(reader.head if query.at is None else query.at, query.history)
    content: Document = msgspec.to_builtins(table.content, str_keys=True)
    return content if reader.viewer.is_gm else open_content(reader.projection, content)
