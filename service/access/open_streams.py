"""The streams that this node has open, by credential: how many each may have, and ending those that are revoked.

A replaced token or a removed member needs nothing from here. Those are acts, which every listener sees.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from events.refusals import Refusal, TooMany
from service.access.visitors import Credential, key_behind
from service.runtime.background import POLL_SECONDS
from service.runtime.settings import Ceilings
from service.store.credentials import Key, live_keys_among
from service.store.database import Database
from service.store.shares import ShareToken, live_shares_among
from service.store.tickets import Ticket, renew_tickets

RETRY_AFTER_SECONDS = 5


@dataclass(eq=False, slots=True)
class OpenStream:
    credential: Credential
    wake: Callable[[], None]
    ended: bool = False

    def end(self) -> None:
        self.ended = True
        self.wake()


class OpenStreams:
    def __init__(self, database: Database, ceilings: Ceilings | None) -> None:
        self._database = database
        self._ceilings = ceilings
        self._open: set[OpenStream] = set()
        self._counts: Counter[object] = Counter()

    def __len__(self) -> int:
        return len(self._open)

    def require_room(self, credential: Credential, game: str | None) -> None:
        if self._ceilings is not None and self._counts[_holder(credential, game)] >= self._ceilings.streams:
            detail = f"This credential has {self._ceilings.streams:,} of these streams open, which is all that it may."
            raise TooMany("too_many_streams", detail, retry_after=RETRY_AFTER_SECONDS)

    @contextmanager
    def holding(self, credential: Credential, game: str | None, wake: Callable[[], None]) -> Iterator[OpenStream]:
        stream, holder = OpenStream(credential, wake), _holder(credential, game)
        self._open.add(stream)
        self._counts[holder] += 1
        try:
            yield stream
        finally:
            self._open.remove(stream)
            self._counts[holder] -= 1
            if not self._counts[holder]:
                del self._counts[holder]

    def end_all(self) -> None:
        for stream in self._open:
            stream.end()

    def end_those_of(self, shares: Collection[ShareToken]) -> None:
        for stream in self._open:
            if stream.credential in shares:
                stream.end()

    async def keep_checking(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            with suppress(Refusal):
                await self._end_revoked()
                if tickets := {one.credential.hash for one in self._open if isinstance(one.credential, Ticket)}:
                    await renew_tickets(self._database, list(tickets))

    async def _end_revoked(self) -> None:
        if keys := {stream: key for stream in self._open if (key := key_behind(stream.credential))}:
            live = await live_keys_among(self._database, list(set(keys.values())))
            for stream, key in keys.items():
                if key not in live:
                    stream.end()
        if shares := {one.credential for one in self._open if isinstance(one.credential, ShareToken)}:
            self.end_those_of(shares - await live_shares_among(self._database, shares))


def _holder(credential: Credential, game: str | None) -> object:
    """A ticket's streams count as those of the key or token that made it. A key is counted afresh in each game."""
    if isinstance(credential, Key | ShareToken):
        return game, credential.id
    return game, key_behind(credential) or (credential.member,)
