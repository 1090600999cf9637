"""Games that this node holds in memory. What is held may be stale; Postgres has the last word."""

import asyncio
from collections import OrderedDict

from events.refusals import NotFound
from projections.showing.acts import Step
from service.engine.decisions import Position
from service.engine.history import PAGE, History
from service.live.listeners import Listeners
from service.rules.registry import ruleset_of_game
from service.runtime.metrics import GAMES
from service.store.database import Database
from service.store.games import GameRow, game_row
from service.store.log import GameLog, Head


def no_such_game() -> NotFound:
    return NotFound("unknown_game", "There is no such game.")


class LiveGame:
    def __init__(self, row: GameRow, log: GameLog, position: Position) -> None:
        self.id = row.id
        self.row = row
        self.log = log
        self.history = position.history
        self.ruleset = position.history.ruleset
        self.position = position
        self.turn = asyncio.Lock()
        self.gone = False
        self.listeners = Listeners()
        # Counts the times that the stored log turned out not to continue the one in memory.
        self.epoch = 0

    def advance(self, step: Step, position: Position) -> None:
        self.position = position
        self.listeners.tell([step])

    async def current(self) -> Position:
        """The position, confirmed against the stored head."""
        position = self.position
        if await self.log.head() != (position.table.at, position.hash):
            async with self.turn:
                await self.catch_up()
        return self.position

    async def catch_up(self) -> bool:
        """Take in what other nodes have appended, and say if there was any. The caller holds the turn."""
        head, known = await self.log.head(), self.position
        if head is None:
            self.gone = True
            self.listeners.wake()
            raise no_such_game()
        self.gone = False  # A restore can bring a game back.
        if head == (known.table.at, known.hash):
            return False
        continues = await self.log.hash_at(known.table.at) == known.hash
        if continues and head.number - known.table.at <= PAGE:
            steps = [step async for step in self.history.played(known.table, head.number)]
            table = steps[-1].after
            seeds = known.seeds if table.seed == known.table.seed else await self.log.seeds(table.seed)
            self.position = Position(self.history, table, head.hash, seeds)
            self.listeners.tell(steps)
        else:
            self.position = await position_at(self.history, self.log, head)
            self.epoch += not continues
            self.listeners.skip_ahead()
        return True


async def position_at(history: History, log: GameLog, head: Head) -> Position:
    table = await history.state(head.number, head.number)
    return Position(history, table, head.hash, await log.seeds(table.seed))


class LiveGames:
    """The most recently used games, and all that have listeners."""

    def __init__(self, database: Database, capacity: int) -> None:
        self._database = database
        self._capacity = capacity
        self._games: OrderedDict[str, LiveGame] = OrderedDict()
        self._loading: dict[str, asyncio.Task[LiveGame]] = {}
        self.watched: dict[str, LiveGame] = {}

    async def get(self, game: str) -> LiveGame:
        live = self._games.get(game)
        if live is not None:
            self._games.move_to_end(game)
            return live
        if game in self.watched:
            return self.watched[game]
        if game not in self._loading:
            self._loading[game] = asyncio.create_task(self._load(game))
        return await asyncio.shield(self._loading[game])

    def watch(self, game: LiveGame) -> LiveGame:
        """Count a listener in. All listeners of a game share one object, even if it was loaded twice."""
        game = self.watched.setdefault(game.id, game)
        game.listeners.join()
        return game

    def unwatch(self, game: LiveGame) -> None:
        game.listeners.leave()
        if not game.listeners.count:
            del self.watched[game.id]

    async def _load(self, game: str) -> LiveGame:
        try:
            row = await game_row(self._database, game)
            if row is None:
                raise no_such_game()
            ruleset = ruleset_of_game(row.ruleset)
            log = GameLog(self._database, game, ruleset)
            head = await log.head()
            if head is None:
                raise no_such_game()
            live = self._games[game] = LiveGame(row, log, await position_at(History(ruleset, log), log, head))
            if len(self._games) > self._capacity:
                self._games.popitem(last=False)
            GAMES.set(len(self._games))
            return live
        finally:
            del self._loading[game]
