"""Two nodes over a durable Postgres and a Redis, all real processes on loopback."""

from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from tests.faults.relay import Relay
from tests.support.servers import Postgres, Redis
from tests.support.service import Service

STALL_SECONDS = 0.5
LOG_SHOWN = 3000


class Deployment(NamedTuple):
    postgres: Postgres
    redis: Redis
    relay: Relay
    nodes: list[Service]


@contextmanager
def deployed():
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(durable=True))
        redis = stack.enter_context(Redis())
        relay = stack.enter_context(Relay(postgres))
        nodes = [Service(relay.to(postgres.url()), redis_url=redis.url, stall_seconds=STALL_SECONDS) for _ in range(2)]
        for node in nodes:
            stack.push(node)
            node.start(wait=False)
        for node in nodes:
            node.wait()
        try:
            yield Deployment(postgres, redis, relay, nodes)
        except Exception as error:
            for index, node in enumerate(nodes, 1):
                error.add_note(f"The end of node {index}'s log:\n{node.output[-LOG_SHOWN:]}")
            raise
