"""The part of a game's stream that follows its data. Its place travels in each message's id, beside the log's."""

import re
from collections.abc import AsyncIterator
from typing import Annotated, Literal

from msgspec import Meta, Raw

from events.codec import encode
from events.messages import Record
from service.data.entries import shown
from service.data.watches import PAGE, Watch

PLACE = re.compile(r"(gm|public)-([0-9a-f]{8})-([0-9]{1,18})")


class DataSet(Record, frozen=True):
    """An entry as it now is."""

    key: str
    value: Raw
    etag: Annotated[str, Meta(description="As in the `ETag` header, with its quotes.")]


class DataDeleted(Record, frozen=True):
    """An entry that has gone, or that you can no longer see."""

    key: str
    deleted: Literal[True]


class DataReset(Record, frozen=True):
    """Forget every entry that you hold. All that there are will follow."""


class DataCursor:
    def __init__(self, place: str) -> None:
        """`place` comes from `Last-Event-ID`. If it is empty or unreadable, every entry is sent."""
        found = PLACE.fullmatch(place)
        self._of_gm, self._epoch, self._version = (
            (found[1] == "gm", found[2], int(found[3])) if found else (False, "", 0)
        )
        self._stamp: object = None

    @property
    def place(self) -> str:
        return f"{'gm' if self._of_gm else 'public'}-{self._epoch}-{self._version}" if self._version else ""

    @property
    def is_behind(self) -> bool:
        return self._stamp is None

    def has_news(self, watch: Watch, of_gm: bool) -> bool:
        return self._stamp != watch.stamp(of_gm)

    async def news(self, watch: Watch, of_gm: bool) -> AsyncIterator[tuple[str, bytes]]:
        """At most a page of events, so that acts and revocations are not kept waiting. `place` moves with each."""
        stamp, self._stamp = watch.stamp(of_gm), None
        epoch, changes = await watch.changes(self._version, of_gm)
        if self._version and (epoch, of_gm) != (self._epoch, self._of_gm):
            self._version = 0
            yield "data_reset", encode(DataReset())
            return
        self._epoch, self._of_gm = epoch, of_gm
        for self._version, row in changes:
            if row.is_seen(of_gm):
                entry = shown(row)
                yield "data", encode(DataSet(entry.key, entry.value, entry.etag))
            else:
                yield "data", encode(DataDeleted(row.key, True))
        if len(changes) < PAGE:
            self._stamp = stamp
