"""Games."""

from datetime import datetime
from types import NoneType
from typing import Annotated

from msgspec import Meta

from api.http.call import Call
from api.http.operations import CONDITIONAL, NoQuery, Viewing, operation
from api.http.periods import start_of
from events.messages import Record
from events.reading import shape
from events.refusals import Unavailable
from events.words import Name
from service.access.visitors import is_unreadable, key_only
from service.games import games
from service.games.games import GameChange, GameCursor, Issued, NewGame
from service.store.credentials import Key
from service.store.games import GameRow


class Game(Record, frozen=True):
    """One campaign."""

    id: str
    ruleset: str
    name: str
    external_id: str | None
    created: datetime
    head: Annotated[int, Meta(description="The number of its latest act.")]


class GamePage(Record, frozen=True):
    """A page of an application's games, oldest first."""

    games: list[Game]
    next: Annotated[str | None, Meta(description="Pass as `after` for the next page. Null at the end.")]


class GamesQuery(NoQuery, frozen=True, kw_only=True):
    after: Annotated[GameCursor | None, Meta(description="The `next` of the page before.")] = None
    limit: Annotated[int, Meta(ge=1, le=1000, description="The most games on a page.")] = 100
    external_id: Annotated[Name | None, Meta(description="Only games with exactly this external id.")] = None
    changed_since: Annotated[
        Name | None,
        Meta(description="Only games created, played or renamed on or after this day or instant."),
    ] = None


def game_of(row: GameRow, head: int) -> Game:
    return Game(row.id, row.ruleset, row.name, row.external_id, row.created, head)


@operation("POST", "/v1/games", status=201, body=NewGame, key_only=True, headers=("Idempotency-Key",))
async def create_game(call: Call) -> Issued:
    """Create a game.

    Takes an API key. The token in the answer is that of the member `gm`. A retry with the same `Idempotency-Key`
    gives the same game and a further token.
    """
    key, body = await call.key(), await call.json()
    return await games.create_game(call.node, key.application, shape(body, NewGame), call.conditions(body))


@operation("GET", "/v1/games", key_only=True)
async def list_games(call: Call, query: GamesQuery) -> GamePage:
    """List the application's games.

    Takes an API key.
    """
    key = await call.key()
    since = start_of(query.changed_since, "changed_since")
    found, cursor = await games.page_of_games(
        call.node, key.application, query.after, query.limit, query.external_id, since
    )
    return GamePage([game_of(row, head) for row, head in found], cursor)


@operation("GET", "/v1/games/{game}")
async def get_game(call: Call, game: str, query: Viewing) -> Game:
    """Read a game."""
    reader = await call.reader(game, query.seeing_as)
    return game_of(await games.current_row(call.node, reader.game), reader.head)


@operation("PATCH", "/v1/games/{game}", body=GameChange, headers=CONDITIONAL)
async def change_game(call: Call, game: str) -> Game:
    """Rename a game, or change its external id.

    The GM or an API key may change `name`; only an API key may change `external_id`. It is not an act.
    """
    visitor, body = await call.visitor(game), await call.json()
    write = call.write(game, body)
    await write.once(games.change_game(call.node, visitor, shape(body, GameChange), write), NoneType)
    return game_of(await games.current_row(call.node, visitor.game), visitor.game.position.table.at)


@operation("DELETE", "/v1/games/{game}", status=204, key_only=True, headers=CONDITIONAL)
async def erase_game(call: Call, game: str) -> None:
    """Erase a game for good.

    Takes an API key. The log, members, tokens and all that was derived from them go.
    """
    write = call.write(game)

    async def erase() -> None:
        credential, live = await call.credential(), None
        try:
            live = (await call.visitor(game)).game
            await live.current()
        except Unavailable as refusal:
            # A game that this node cannot read can still be erased. Another application's key has had its 404.
            if not is_unreadable(refusal):
                raise
        await call.require_no_fields()
        if not isinstance(credential, Key):
            raise key_only()
        await games.erase_game(call.node, game, live, write)

    await write.once(erase(), NoneType)
