"""Games."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta

from api.http.call import Call
from api.http.operations import Viewing, operation
from events.messages import Record
from events.reading import shape
from service import games
from service.games import Issued, NewGame
from service.store.games import GameRow


class Game(Record, frozen=True):
    """One campaign."""

    id: str
    ruleset: str
    name: str
    external_id: str | None
    created: datetime
    head: Annotated[int, Meta(description="The number of its latest act.")]


def game_of(row: GameRow, head: int) -> Game:
    return Game(row.id, row.ruleset, row.name, row.external_id, row.created, head)


@operation("POST", "/v1/games", status=201, body=NewGame)
async def create_game(call: Call) -> Issued:
    """Create a game.

    Takes an API key. The token in the answer is that of the member `gm`. A retry with the same `Idempotency-Key`
    gives the same game and a further token.
    """
    key, body = await call.key(), await call.json()
    return await games.create_game(call.node, key.application, shape(body, NewGame), call.conditions(body))


@operation("GET", "/v1/games/{game}")
async def get_game(call: Call, game: str, query: Viewing) -> Game:
    """Read a game."""
    reader = await call.reader(game, query.seeing_as)
    return game_of(reader.game.row, reader.head)


@operation("DELETE", "/v1/games/{game}", status=204)
async def erase_game(call: Call, game: str) -> None:
    """Erase a game for good.

    Takes an API key. The log, members, tokens and all that was derived from them go.
    """
    visitor = await call.visitor(game)
    await call.key()
    await games.erase_game(call.node, visitor.game)
