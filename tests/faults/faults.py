"""The faults. Each strikes during play, notes what it sees, and returns once the service has recovered by itself."""

import errno
import json
import os
import signal
import socket
import time
from dataclasses import dataclass, field

from tests.faults.deployment import workers_of
from tests.faults.receiver import fail_for_a_while
from tests.support.servers import HOST, PgBouncer, wait_until

LONG_NOTE = "The tide comes in. " * 500
MOST_LONG_NOTES = 300
CANCEL_WAITS = "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"
END_SESSIONS = """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                  WHERE datname = current_database() AND pid <> pg_backend_pid()"""
COUNT_ACTS = "SELECT count(*) FROM acts"


@dataclass
class Observations:
    # The status, Retry-After and seconds of each request that was made with Postgres dead.
    without_postgres: list = field(default_factory=list)
    # For each cut, the idempotency keys of the write whose answer was lost.
    cuts: list = field(default_factory=list)
    # For each stalled listener, the bytes that its node held for it when it was dropped; None if it never was.
    stalls: list = field(default_factory=list)
    # For each failover, how many acts the old primary showed that its standby lacked.
    unreplicated: list = field(default_factory=list)


def kill_node(deployment, plays, seen, chance):
    deployment.pooled.kill()
    for play in plays:
        play.wait_for_progress([deployment.direct])
    deployment.pooled.start()


def kill_worker(deployment, plays, seen, chance):
    victim = chance.choice(workers_of(deployment.direct))
    os.kill(victim, signal.SIGKILL)
    wait_until(lambda: len(set(workers_of(deployment.direct)) - {victim}) == 2, "a new worker")


def kill_postgres(deployment, plays, seen, chance):
    deployment.postgres.kill()
    # PgBouncer queues for a dead server, which to its node is a hung one.
    game = chance.choice(plays).game.on(deployment.direct)
    for answer in (
        game.attempt("note", text="Unheard"),
        game.request("GET", "/state"),
        deployment.direct.http.get("/health/ready"),
    ):
        outcome = answer.status_code, answer.headers.get("retry-after"), answer.elapsed.total_seconds()
        seen.without_postgres.append(outcome)
    deployment.postgres.start()
    deployment.postgres.wait_for_standby("sync")


def fail_over(deployment, plays, seen, chance):
    """At the worst moment: the primary shows acts that its standby lacks, and clients are retrying them."""
    primary, standby = deployment.postgres, deployment.standby
    standby.set("primary_conninfo", "")
    wait_until(lambda: not primary.sql("SELECT pid FROM pg_stat_replication"), "the standby to fall behind")
    for _ in range(chance.randrange(1, 8)):
        time.sleep(0.05)
        shown = int(primary.sql(CANCEL_WAITS, COUNT_ACTS).split()[-1])
    deployment.fail_over(lambda: seen.unreplicated.append(max(0, shown - int(standby.sql(COUNT_ACTS)))))


def read_only_spell(deployment, plays, seen, chance):
    """As a managed host imposes one. Sessions that begin meanwhile stay read-only after it is lifted."""
    deployment.postgres.sql("ALTER DATABASE chronicler SET default_transaction_read_only = on", END_SESSIONS)
    for node in deployment.nodes:
        wait_until(lambda node=node: "read-only" in node.http.get("/health/ready").text, "a node not to be ready")
    deployment.postgres.sql("SET default_transaction_read_only = off", "ALTER DATABASE chronicler RESET ALL")
    deployment.wait()


def kill_pgbouncer(deployment, plays, seen, chance):
    deployment.pgbouncer.kill()
    for play in plays:
        play.wait_for_acts([deployment.direct])
    deployment.pgbouncer.start()


def kill_redis(deployment, plays, seen, chance):
    deployment.redis.kill()
    for play in plays:
        play.wait_for_progress(deployment.nodes)
    deployment.redis.start()


def cut_after_commit(deployment, plays, seen, chance):
    seen.cuts.append(deployment.relay.cut_after_next_commit())


def fail_receiver(deployment, plays, seen, chance):
    fail_for_a_while(deployment.receiver, chance)


def stall_listener(deployment, plays, seen, chance):
    node, play = chance.choice(deployment.nodes), chance.choice(plays)
    earlier = len(_drops(node))
    with socket.socket() as listener:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        listener.connect((HOST, node.port))
        headers = f"Host: {HOST}\r\nAuthorization: Bearer {play.game.tokens['ana']}\r\n"
        listener.sendall(f"GET /v1/games/{play.game.id}/stream HTTP/1.1\r\n{headers}\r\n".encode())
        for _ in range(MOST_LONG_NOTES):
            play.say(LONG_NOTE, chance.randrange(2))
            time.sleep(0.05)
            # It never reads, so only a reset can tell it anything: a polite close would wait behind the data.
            if listener.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR) == errno.ECONNRESET:
                seen.stalls.append(max(wait_until(lambda: _drops(node)[earlier:], "the drop to be logged")))
                return
    seen.stalls.append(None)


def _drops(node):
    return [json.loads(line)["unsent"] for line in node.output.splitlines() if '"client_stalled"' in line]


FAULTS = {
    kill_node: "`kill -9` of a node",
    kill_worker: "`kill -9` of one of a node's workers",
    kill_postgres: "`kill -9` of Postgres",
    kill_pgbouncer: "`kill -9` of PgBouncer",
    kill_redis: "`kill -9` of Redis",
    fail_over: "failovers to a synchronous standby",
    read_only_spell: "read-only spells",
    cut_after_commit: "connections cut between commit and answer",
    stall_listener: "stalled listeners",
    fail_receiver: "failures of a webhook's receiver",
}
if not PgBouncer.program():
    del FAULTS[kill_pgbouncer]
