"""Games that this node holds in memory. What is held may be stale; Postgres has the last word."""

import asyncio
from collections import OrderedDict

import structlog

from events.refusals import NotFound
from projections.showing.steps import Step
from service.engine.accounts import all_accounted
from service.engine.decisions import Position
from service.engine.history import PAGE, History
from service.live.listeners import Listeners
from service.live.past import Past
from service.live.tokens import KnownTokens
from service.rules.registry import ruleset_of_game
from service.runtime.metrics import GAMES
from service.store.database import Database
from service.store.durability import Stored, durable_head
from service.store.games import GameRow, game_row
from service.store.log import GameLog, Head

logger = structlog.get_logger()


def no_such_game() -> NotFound:
    return NotFound("unknown_game", "There is no such game.")


class LiveGame:
    def __init__(self, row: GameRow, log: GameLog, position: Position, stored: Stored, games: "LiveGames") -> None:
        self._games = games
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
        self.timeline = stored.timeline
        # Seeds that may have rolled, or been revealed, in acts that Postgres has lost.
        self.spoilt_seeds = position.seeds if stored.seeds_predate_timeline else None

    def advance(self, step: Step, position: Position) -> None:
        if position.table.erased_at != self.position.table.erased_at:
            self.listeners.recent.clear()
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
        known = self.position
        stored = await self._games.stored(self.id, known.hash)
        if (head := stored.head) is None:
            self.gone = True
            self.listeners.wake()
            raise no_such_game()
        self.gone = False  # A restore can bring a game back.
        if moved := head != (known.table.at, known.hash):
            await self._move_to(head)
        if stored.seeds_predate_timeline:
            self.spoilt_seeds = self.position.seeds
        failed_over, self.timeline = self.timeline != stored.timeline, stored.timeline
        return moved or failed_over

    async def _move_to(self, head: Head) -> None:
        known = self.position
        continues = await self.log.hash_at(known.table.at) == known.hash
        steps: list[Step] = []
        if continues and head.number - known.table.at <= PAGE:
            played = self.history.played(known.table, head.number)
            steps = [step async for step in (all_accounted(self.history, played) if self.listeners.count else played)]
        # After an erasure, the state that this node holds has words that the log no longer has.
        if steps and (table := steps[-1].after).erased_at == known.table.erased_at:
            seeds = known.seeds if table.seed == known.table.seed else await self.log.seeds(table.seed)
            self.position = Position(self.history, table, head.hash, seeds)
            self.listeners.tell(steps)
        else:
            position = await position_at(self.history, self.log, head)
            if not continues:
                await self._distrust(position)
            self.position = position
            self.epoch += not continues
            self.listeners.skip_ahead()

    async def _distrust(self, position: Position) -> None:
        """The stored log lacks acts that this node has told of."""
        await self._games.tokens.forget_lost(self.id)
        (seeding,) = await self.log.acts(position.table.seed - 1, position.table.seed)
        # A restore has rotated them already.
        if seeding.via != "server" or position.seeds == self.position.seeds:
            self.spoilt_seeds = position.seeds
        logger.warning("acts_lost", game=self.id, known_head=self.position.table.at, stored_head=position.table.at)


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
        self.tokens = KnownTokens(database)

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

    async def stored(self, game: str, known: bytes | None = None) -> Stored:
        """The only way by which acts that this node did not write enter its memory."""
        stored = await durable_head(self._database, game, known)
        await self.tokens.follow(stored.timeline)
        return stored

    async def _load(self, game: str) -> LiveGame:
        try:
            stored = await self.stored(game)
            if stored.head is None or (row := await game_row(self._database, game)) is None:
                raise no_such_game()
            ruleset = ruleset_of_game(row.ruleset)
            past = Past(self._database, game, ruleset)
            position = await position_at(past, past.log, stored.head)
            live = self._games[game] = LiveGame(row, past.log, position, stored, self)
            if len(self._games) > self._capacity:
                self._games.popitem(last=False)
            GAMES.set(len(self._games))
            return live
        finally:
            del self._loading[game]
