"""Following all of an application's games on one connection, which says only where each log ends."""

from collections.abc import AsyncGenerator
from typing import Annotated

from msgspec import Meta

from events.codec import encode
from events.messages import Record
from service.live.listeners import PING_SECONDS
from service.node import Node
from service.runtime.background import within
from service.store.credentials import Key
from service.streams.one_game import PING, frame


class GameHead(Record, frozen=True):
    """Where a game's log ends."""

    game: str
    head: Annotated[int | None, Meta(description="The number of its latest act. Null once the game is erased.")]


async def follow_all(node: Node, key: Key) -> AsyncGenerator[bytes, None]:
    """Ends when the key is revoked or the node stops."""
    with node.heads.feed(key.application) as feed, node.streams.holding(key, None, feed.changed.set) as stream:
        # Some clients and proxies wait for a first byte, and an application may have no games yet.
        yield PING
        while not (node.stopping or stream.ended):
            if news := feed.take():
                yield b"".join(_message(GameHead(game, head)) for game, head in news.items())
            elif not await within(feed.changed, PING_SECONDS):
                yield PING


def _message(news: GameHead) -> bytes:
    return frame("erased" if news.head is None else "head", encode(news))
