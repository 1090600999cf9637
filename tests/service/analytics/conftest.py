import secrets
from datetime import UTC, datetime

import pytest

from events.chain import ORIGIN
from service.games.games import new_game_id
from service.runtime.settings import ServiceSettings
from service.store.appending import insert, row_of
from service.store.credentials import add_key
from service.store.database import Database
from service.store.games import GameRow, game_row, insert_game
from tests.support.service import ok


@pytest.fixture(scope="session")
async def database(service):
    async with Database.opened(ServiceSettings(database_url=service.database_url)) as opened:
        yield opened


@pytest.fixture
async def studio(service, database):
    made = Studio(service, database)
    await add_key(database, made.id, made.key, "")
    return made


class Studio:
    """An application that has only this test's games."""

    def __init__(self, service, database):
        self.service = service
        self.database = database
        self.id = secrets.token_hex(8)
        self.key = f"chk_{self.id}"

    def new_game(self, *arguments, **fields):
        return self.service.new_game(*arguments, key=self.key, **fields)

    def request(self, name, game=None, by=None, headers=None, **params):
        path = f"/v1/games/{game}/analytics/{name}" if game else f"/v1/analytics/{name}"
        headers = ({"Chronicler-Member": by} if by else {}) | (headers or {})
        return self.service.request("GET", path, self.key, headers, params=params)

    def rows(self, name, game=None, by=None, **params):
        return ok(self.request(name, game, by, **params))["rows"]

    async def store(self, offline, game=None):
        """Put an offline game in Postgres, or add its newer acts to the `game` that it was stored as. Gives the id."""
        if game is None:
            game = new_game_id()
            await insert_game(self.database, GameRow(game, self.id, offline.ruleset.id, "A", None, datetime.now(UTC)))
        ((stored,),) = await self.database.fetch("SELECT count(*) FROM acts WHERE game = $1", game)
        hashes = [ORIGIN, *(entry.link.hash for entry in offline.log.rows)]
        async with self.database.transaction() as connection:
            for entry in offline.log.rows[stored:]:
                assert await insert(connection, [row_of(game, entry, hashes[entry.act.number - 1])]) == [True]
        return game

    async def row(self, game):
        return await game_row(self.database, game)
