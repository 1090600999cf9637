"""Analytics takes turns on a node, so that play always finds a free connection and a free moment."""

import asyncio
from weakref import WeakKeyDictionary, WeakValueDictionary

from service.store.database import Database

AT_ONCE = 2
ACTS_BETWEEN_PAUSES = 10


class Turns:
    def __init__(self) -> None:
        self.querying = asyncio.Semaphore(AT_ONCE)
        self.projecting = asyncio.Semaphore(AT_ONCE)
        self._games: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def of_game(self, game: str) -> asyncio.Lock:
        """A page of charts asks for every report at once, and one of them can do the work for all."""
        return self._games.setdefault(game, asyncio.Lock())


_turns: WeakKeyDictionary[Database, Turns] = WeakKeyDictionary()


def turns_at(database: Database) -> Turns:
    return _turns.setdefault(database, Turns())


async def let_play_go_on(number: int) -> None:
    if number % ACTS_BETWEEN_PAUSES == 0:
        await asyncio.sleep(0)
