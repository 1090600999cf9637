"""One running copy of the service. Nodes hold nothing that another could not read from Postgres."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from redis.asyncio import Redis

from service.access.open_streams import OpenStreams
from service.access.rates import Rates
from service.access.visitors import Access
from service.data.watches import Watches
from service.live.bus import Bus
from service.live.cache import LiveGames
from service.live.heads import Heads
from service.live.referee import Referee
from service.runtime.background import in_background
from service.runtime.settings import ServiceSettings
from service.store.database import Database
from service.webhooks.dispatcher import Dispatcher

REDIS_SECONDS = 0.5


class Node:
    def __init__(self, settings: ServiceSettings, database: Database, redis: Redis | None) -> None:
        self.settings = settings
        self.database = database
        self.redis = redis
        self.games = LiveGames(database, settings.cached_games)
        self.rates = Rates(settings.rate_limit, redis)
        self.access = Access(database, self.games, self.rates)
        self.streams = OpenStreams(database, settings.rate_limit)
        self.heads = Heads(database)
        self.bus = Bus(database, self.games, self.heads, redis)
        self.referee = Referee(database, self.bus)
        self.data = Watches(database)
        self.webhooks = Dispatcher(settings, database, self.games, self.heads)
        self.stopping = False

    def stop_streams(self) -> None:
        """Streams never end by themselves, so a server that waits for its requests must end them first."""
        self.stopping = True
        self.streams.end_all()


@asynccontextmanager
async def running_node(settings: ServiceSettings, *, delivers: bool = True) -> AsyncIterator[Node]:
    """A node that runs for one command should leave webhooks to the servers."""
    async with AsyncExitStack() as stack:
        database = await stack.enter_async_context(Database.opened(settings))
        redis = None
        if settings.redis_url:
            redis = Redis.from_url(
                settings.redis_url,
                socket_connect_timeout=REDIS_SECONDS,
                socket_timeout=REDIS_SECONDS,
                health_check_interval=10,
            )
            stack.push_async_callback(redis.aclose)
        node = Node(settings, database, redis)
        await stack.enter_async_context(node.bus.running())
        await stack.enter_async_context(
            in_background(
                node.rates.keep_sharing, node.streams.keep_checking, node.heads.keep_reading, node.data.keep_looking
            )
        )
        stack.push_async_callback(node.referee.settle)
        if delivers:
            stack.push_async_callback(node.webhooks.close)
            await stack.enter_async_context(in_background(node.webhooks.keep_delivering))
        yield node
