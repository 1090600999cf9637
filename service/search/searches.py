"""One search of one game. The index only proposes acts: each is then shown, and matched as it reads."""

from service.games.reader import HistoryKind, Reader
from service.live.cache import no_such_game
from service.runtime.pacing import Pace
from service.search.indexer import Indexer
from service.search.words import Concordance, Sought, block_of
from service.store.database import Database, Sql
from service.store.search import Index, acts_of, find_index, skim
from service.store.tables import freeze_view


class TextSearch:
    def __init__(self, database: Database, reader: Reader, history: HistoryKind, asked: str) -> None:
        game, corrected = reader.game, history is HistoryKind.CORRECTED
        self._database = database
        self._head = reader.head
        self._sought = Sought(asked, reader.names)
        self._indexer = Indexer(database, game.id, game.ruleset, reader.viewer, corrected=corrected)

    def is_in(self, text: str) -> bool:
        return self._sought.is_in(text)

    async def candidates(self, among: range, most: int) -> list[int]:
        while True:
            async with self._database.transaction() as connection:
                # A ruling, a rebuild or an erasure may cut the index back between two queries.
                await freeze_view(connection)
                index = await find_index(connection, self._indexer.edition)
                if index and index.checkpoint.covers(self._head):
                    return await self._look_up(connection, index, among, most)
            if not await self._indexer.catch_up(self._head):
                raise no_such_game()

    async def _look_up(self, sql: Sql, index: Index, among: range, most: int) -> list[int]:
        sought, pace = self._sought, Pace()
        first, last = sorted((block_of(among[0]), block_of(among[-1])))
        blocks = await skim(sql, index, range(first, last + 1), [word.encode() for word in sought.words])
        found: list[int] = []
        for block, mentions, held in blocks[:: among.step]:
            missing = sought.words.difference(
                map(bytes.decode, held), *map(sought.in_mention, mentions.decode().split())
            )
            if not missing:
                numbers = Concordance.read(await acts_of(sql, index, block)).find(sought)
                found += [number for number in sorted(numbers)[:: among.step] if number in among]
                if len(found) >= most:
                    break
            await pace.pause()
        return found[:most]
