"""The referee's part in an erasure: read the game without holding it up, then store it all in one transaction."""

from collections.abc import Callable
from contextlib import suppress

from events.erasure import EraseText
from events.refusals import Refusal
from projections.table import Table
from service.engine.decisions import Author
from service.engine.erasure.draft import Draft
from service.engine.erasure.erasure import Erasure
from service.engine.proposals import Proposal, propose_erasure
from service.live.cache import LiveGame
from service.store.appending import Row, insert
from service.store.database import Database
from service.store.log import GameLog
from service.store.scrubbing import drop_derived, drop_fingerprints, hold_game, scrub


class Erasing:
    """One request to erase. It keeps what it has read, however often it loses the race for the head."""

    _draft: Draft

    def __init__(self, database: Database, game: LiveGame, command: EraseText) -> None:
        self._database = database
        self._game = game
        self._command = command
        self._erasure = Erasure(command.act)

    async def read_ahead(self, author_at: Callable[[Table], Author]) -> None:
        """Before the game's turn is taken. Any refusal comes again once it is."""
        with suppress(Refusal):
            position = await self._game.current()
            await propose_erasure(position, self._command, author_at(position.table), self._erasure)

    async def propose(self, author: Author) -> Proposal:
        proposal, self._draft = await propose_erasure(self._game.position, self._command, author, self._erasure)
        return proposal

    async def store(self, row: Row) -> bool:
        game, draft = self._game, self._draft
        async with self._database.transaction() as connection:
            await hold_game(connection, game.id)
            (written,) = await insert(connection, [row])
            if written:
                await scrub(connection, game.id, row.number, list(draft.scrubbed.values()))
                await drop_fingerprints(connection, game.id, draft.lookups)
                await drop_derived(connection, game.id, draft.first, row.number)
                log = GameLog(connection, game.id, game.ruleset)
                for table in draft.snapshots:
                    await log.save_snapshot(table, row.number)
        return written
