"""Two nodes, a durable Postgres with a synchronous standby, PgBouncer, Redis and a webhook, all on loopback."""

import subprocess
from contextlib import ExitStack, contextmanager

from tests.faults.receiver import LOOPBACK, Receiver
from tests.faults.relay import Relay
from tests.support.servers import PgBouncer, Postgres, Redis
from tests.support.service import Service

STALL_SECONDS = 0.5
LOG_SHOWN = 3000
# A standby looks for a restarted primary at once, and finds there the log that it missed.
REPLICATION = {"wal_retrieve_retry_interval": "50ms", "wal_keep_size": "64MB", "shared_buffers": "32MB"}


class Deployment:
    """One node has two workers. The other has one, and reaches Postgres through PgBouncer if the machine has it."""

    def __init__(self, stack):
        self._running = {}
        stack.callback(lambda: [self._retire(server) for server in list(self._running)])
        self.postgres = self._start(Postgres(durable=True, settings=REPLICATION))
        self.relay = stack.enter_context(Relay(self.postgres))
        self.pgbouncer = stack.enter_context(PgBouncer(self.relay.port)) if PgBouncer.program() else None
        self.redis = stack.enter_context(Redis())
        self.receiver = stack.enter_context(Receiver())
        self.postgres.set("synchronous_standby_names", "*")
        self._add_standby()
        url = self.relay.to(self.postgres.url())
        settings = {"redis_url": self.redis.url, "stall_seconds": STALL_SECONDS, "webhook_allow": LOOPBACK}
        self.direct = stack.push(Service(url, "--workers", 2, **settings))
        self.pooled = stack.push(Service(self.pgbouncer.to(url) if self.pgbouncer else url, **settings))
        self.nodes = [self.direct, self.pooled]
        for node in self.nodes:
            node.start(wait=False)
        self.wait()
        self.receiver.subscribe(self.direct)

    def wait(self):
        for node in self.nodes:
            node.wait()

    def fail_over(self, before_use):
        """As a cluster manager does it: fence the primary, promote the standby, and give that one of its own."""
        self.postgres.kill()
        self._retire(self.postgres)
        self.standby.promote()
        before_use()
        self.postgres = self.relay.postgres = self.standby
        self._add_standby()

    def _add_standby(self):
        self.standby = self._start(self.postgres.standby())
        self.postgres.wait_for_standby("sync")

    def _start(self, server):
        self._running[server] = ExitStack()
        return self._running[server].enter_context(server)

    def _retire(self, server):
        self._running.pop(server).close()


def workers_of(node):
    listing = ["pgrep", "-P", str(node.process.pid), "-f", "spawn_main"]
    return [int(pid) for pid in subprocess.run(listing, capture_output=True, text=True).stdout.split()]


@contextmanager
def deployed():
    with ExitStack() as stack:
        deployment = Deployment(stack)
        try:
            yield deployment
        except Exception as error:
            for index, node in enumerate(deployment.nodes, 1):
                error.add_note(f"The end of node {index}'s log:\n{node.output[-LOG_SHOWN:]}")
            raise
