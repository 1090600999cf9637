"""Following a game live, as server-sent events. A listener is only a cursor: what it missed is read from the log."""

import asyncio
import re
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import nullcontext
from functools import lru_cache, partial
from zlib import crc32

from events.chain import ORIGIN
from events.codec import encode
from events.refusals import Refusal, Unavailable
from events.words import Role
from projections.table import Table
from projections.views import ANY_GM, SPECTATOR, View, Viewer
from service.access.visitors import Visitor
from service.data.entries import reads_all
from service.data.watches import Watch
from service.engine.accounts import all_accounted
from service.engine.history import PAGE
from service.live.cache import LiveGame
from service.live.moments import Moment
from service.live.names import with_names
from service.node import Node
from service.streams.data import DataCursor

PING = b": ping\n\n"
RETRY_SECONDS = 1
# In a message's id, between the place in the log and the place in the data.
AND_DATA = "."


class Listener:
    def __init__(self, node: Node, visitor: Visitor) -> None:
        self._node = node
        self._visitor = visitor
        self._game: LiveGame = visitor.game
        self._viewer = SPECTATOR
        self._cursor = 0
        # Messages that were made before this act may hold names that have changed since, so they are not reused.
        self._opened_at = 0
        # The viewer's view at the cursor, once it has been worked out.
        self._view: View | None = None
        self._epoch = 0
        self._needs_state = True
        self._data: DataCursor | None = None
        # The id of the last act or state, which messages of data repeat.
        self._last_id = ""

    async def open(self, after: int | None, last_event_id: str | None, *, with_data: bool = False) -> None:
        """Check the caller and place the cursor."""
        in_log, _, in_data = (last_event_id or "").partition(AND_DATA)
        self._data = DataCursor(in_data) if with_data else None
        await self._place(after, in_log)
        if with_data and not self._needs_state:
            self._last_id = self._id(self._cursor, await self._hash_at(self._cursor))
        # Checked last, with no await before the stream is counted, so that two requests cannot share one free place.
        self._node.streams.require_room(self._visitor.credential, self._game.id)

    async def _place(self, after: int | None, last_event_id: str | None) -> None:
        """A cursor that does not fit this log or view gets a fresh state."""
        table = (await self._game.current()).table
        self._viewer = self._visitor.viewer(table)
        self._cursor = self._opened_at = table.at
        if last_event_id:
            number = re.match(r"[0-9]{1,9}", last_event_id)
            after = int(number[0]) if number else None
        if after is None or after > table.at:
            return
        if last_event_id and last_event_id not in (str(after), self._id(after, await self._hash_at(after))):
            return
        self._cursor, self._needs_state = after, False

    async def messages(self) -> AsyncGenerator[bytes, None]:
        """Ends when the credential is revoked, the game is erased or the node stops."""
        game = self._game = self._node.games.watch(self._game)
        self._epoch, pings = game.epoch, game.listeners.pings
        try:
            with (
                self._node.streams.holding(self._visitor.credential, game.id, game.listeners.wake) as stream,
                self._node.data.watching(game.id, game.listeners.wake) if self._data else nullcontext() as watch,
            ):
                if not self._needs_state and self._cursor >= game.position.table.at:
                    # Some clients and proxies hold the answer back until its first byte.
                    yield PING
                while not (self._node.stopping or game.gone or stream.ended):
                    changed = game.listeners.changed
                    try:
                        async for message in self._news():
                            yield message
                        if watch and (messages := await self._data_news(watch)):
                            yield messages
                    except Unavailable:
                        await asyncio.sleep(RETRY_SECONDS)
                        yield PING
                        continue
                    except Refusal:
                        return
                    if pings != game.listeners.pings:
                        pings = game.listeners.pings
                        yield PING
                    if self._cursor >= game.position.table.at and not (self._data and self._data.is_behind):
                        await changed.wait()
        finally:
            self._node.games.unwatch(game)

    async def _news(self) -> AsyncIterator[bytes]:
        game = self._game
        table = game.position.table
        if table.at < self._cursor and self._epoch == game.epoch:
            table = (await game.current()).table
        if self._epoch != game.epoch:
            self._epoch, self._cursor, self._opened_at, self._needs_state = game.epoch, table.at, table.at, True
        if (viewer := self._visitor.viewer(table)) != self._viewer:
            self._viewer, self._needs_state = viewer, True
        if self._needs_state:
            state = await self._state(await self._table(table), await self._hash_at(self._cursor))
            self._needs_state = False
            yield state
        unseen = [
            moment for moment in game.listeners.recent if max(self._cursor, self._opened_at) < moment.number <= table.at
        ]
        if unseen and len(unseen) == table.at - self._cursor:
            yield b"".join([await self._act(moment) for moment in unseen])
        elif self._cursor < table.at:
            steps = game.history.played(await self._table(table), min(table.at, self._cursor + PAGE))
            async for step in all_accounted(game.history, steps):
                # A slow listener must not be sent what was read before an erasure.
                if game.position.table.erased_at != table.erased_at:
                    return
                yield await self._act(Moment(step))

    async def _data_news(self, watch: Watch) -> bytes:
        assert self._data is not None
        if not self._data.has_news(watch, reads_all(self._visitor, self._game.position.table)):
            return b""
        if self._visitor.member is not None:
            # Catch up first: this node may not yet have heard of an act that demoted or removed the member.
            await self._game.current()
        of_gm = reads_all(self._visitor, self._game.position.table)
        return b"".join([self._frame(event, data) async for event, data in self._data.news(watch, of_gm)])

    def _frame(self, event: str, data: bytes) -> bytes:
        in_data = self._data.place if self._data else ""
        return frame(event, data, self._last_id + AND_DATA + in_data if in_data else self._last_id)

    async def _table(self, latest: Table) -> Table:
        return latest if latest.at == self._cursor else await self._game.history.state(self._cursor, self._cursor)

    async def _hash_at(self, number: int) -> bytes:
        position = self._game.position
        return position.hash if position.table.at == number else await self._game.log.hash_at(number) or ORIGIN

    async def _act(self, moment: Moment) -> bytes:
        _, self._view, data = await moment.told_to(
            self._game.ruleset.projection, self._game.log, _kind_of(self._viewer), self._view
        )
        self._cursor, entry = moment.number, moment.step.entry
        if entry.idempotency_key is not None and entry.act.member == self._viewer.member:
            data = b'%b,"idempotency_key":%b}' % (data[:-1], encode(entry.idempotency_key))
        self._last_id = self._id(moment.number, entry.link.hash)
        message = self._frame("act", data)
        if moment.step.after.erased_at == moment.number:
            message += await self._state(moment.step.after, entry.link.hash)
        return message

    async def _state(self, table: Table, hash_: bytes) -> bytes:
        self._view = await with_names(
            self._game.log.names, partial(self._game.ruleset.projection.show, table, self._viewer)
        )
        self._last_id = self._id(table.at, hash_)
        return self._frame("state", encode(self._view))

    def _id(self, number: int, hash_: bytes) -> str:
        return f"{number}-{hash_[:6].hex()}-{_view_version(self._game.ruleset.projection.fold_version, self._viewer)}"


@lru_cache(maxsize=1024)
def _view_version(fold_version: int, viewer: Viewer) -> str:
    viewer = _kind_of(viewer)
    return f"{crc32(f'{fold_version} {viewer.role} {viewer.member}'.encode()):08x}"


def _kind_of(viewer: Viewer) -> Viewer:
    """All GMs see alike, and so do all spectators."""
    return viewer if viewer.role is Role.PLAYER else ANY_GM if viewer.is_gm else SPECTATOR


def frame(event: str, data: bytes, id_: str | None = None) -> bytes:
    # JSON has no raw line breaks, so nobody's text can end a frame. Some clients also split lines at these three.
    for mark in "" if data.isascii() else "\x85\u2028\u2029":
        data = data.replace(mark.encode(), b"\\u%04x" % ord(mark))
    head = f"id: {id_}\nevent: {event}\n" if id_ else f"event: {event}\n"
    return b"%bdata: %b\n\n" % (head.encode(), data)
