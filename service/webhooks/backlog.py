"""The acts of one game that a webhook has yet to send, each as a spectator is shown it when its turn comes."""

from collections import deque
from time import monotonic
from typing import NamedTuple

from msgspec import Raw

from events.chain import ORIGIN
from events.codec import encode
from projections.table import Table
from projections.views import SPECTATOR, View
from service.engine.accounts import all_accounted
from service.live.cache import LiveGame
from service.live.moments import Moment
from service.store.log import Head

PAGE = 50
# Before a delivery the head is confirmed at least this recently, so that text erased on another node is not sent.
FRESH_SECONDS = 0.25


class Delivery(NamedTuple):
    act: Head
    body: bytes


class Backlog:
    """Builds one game's deliveries. The caller must watch the game, so that recent acts are in memory."""

    def __init__(self, game: LiveGame) -> None:
        self._game = game
        self._epoch = (game.epoch, game.position.table.erased_at)
        self._page: deque[Moment] = deque()
        self._checked_at = 0.0
        # Acts up to this one are narrated afresh, since their cached text may hold names that have changed.
        self._head_then = game.position.table.at
        # The last act that was given, and the state and the view after it.
        self._last: Head | None = None
        self._table: Table | None = None
        self._view: View | None = None

    async def reach(self, head: int, heard_at: float) -> None:
        """Bring the game up to date. While news of its head keeps coming, that costs no query."""
        game, now = self._game, monotonic()
        if game.position.table.at < head or now - max(heard_at, self._checked_at) > FRESH_SECONDS:
            self._head_then, self._checked_at = (await game.current()).table.at, now

    async def after(self, number: int, hash_: bytes | None, external_id: str | None) -> Delivery | None:
        """The delivery that follows this act. None if the log no longer holds the act with this hash, or the next."""
        game = self._game
        epoch = (game.epoch, game.position.table.erased_at)
        if self._epoch != epoch or self._last != (number, hash_):
            self._epoch, self._table, self._view = epoch, None, None
            self._page.clear()
            if hash_ is not None and hash_ != (await game.log.hash_at(number) or ORIGIN):
                return None
        if (moment := await self._moment(number + 1)) is None:
            return None
        _, self._view, act = await moment.told_to(game.ruleset.projection, game.log, SPECTATOR, self._view)
        self._last, self._table = Head(moment.number, moment.step.entry.link.hash), moment.step.after
        data = {"game": game.id, "external_id": external_id, "act": Raw(act)}
        return Delivery(self._last, encode({"type": "act.played", "timestamp": moment.step.act.time, "data": data}))

    async def _moment(self, number: int) -> Moment | None:
        game = self._game
        recent, head = game.listeners.recent, game.position.table.at
        if recent and recent[0].number <= number <= recent[-1].number:
            self._page.clear()
            moment = recent[number - recent[0].number]
            return moment if number > self._head_then else Moment(moment.step)
        if not self._page and number <= head:
            start = self._table or await game.history.state(number - 1, number - 1)
            steps = all_accounted(game.history, game.history.played(start, min(head, start.at + PAGE)))
            self._page.extend([Moment(step) async for step in steps])
        return self._page.popleft() if self._page else None
