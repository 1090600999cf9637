"""The faults. Each strikes during play, notes what it sees, and returns once the service has recovered by itself."""

import errno
import json
import socket
import time
from dataclasses import dataclass, field

from tests.support.servers import HOST, wait_until

LONG_NOTE = "The tide comes in. " * 500
MOST_LONG_NOTES = 300


@dataclass
class Observations:
    # The status, Retry-After and seconds of each request that was made with Postgres dead.
    without_postgres: list = field(default_factory=list)
    # For each cut, the idempotency keys of the write whose answer was lost.
    cuts: list = field(default_factory=list)
    # For each stalled listener, the bytes that its node held for it when it was dropped; None if it never was.
    stalls: list = field(default_factory=list)


def kill_node(deployment, plays, seen, chance):
    victim, survivor = chance.sample(deployment.nodes, 2)
    victim.kill()
    for play in plays:
        play.wait_for_progress([survivor])
    victim.start()


def kill_postgres(deployment, plays, seen, chance):
    deployment.postgres.kill()
    for node in deployment.nodes:
        game = chance.choice(plays).game.on(node)
        for answer in (
            game.attempt("note", text="Unheard"),
            game.request("GET", "/state"),
            node.http.get("/health/ready"),
        ):
            outcome = answer.status_code, answer.headers.get("retry-after"), answer.elapsed.total_seconds()
            seen.without_postgres.append(outcome)
    deployment.postgres.start()


def kill_redis(deployment, plays, seen, chance):
    deployment.redis.kill()
    for play in plays:
        play.wait_for_progress(deployment.nodes)
    deployment.redis.start()


def cut_after_commit(deployment, plays, seen, chance):
    seen.cuts.append(deployment.relay.cut_after_next_commit())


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


FAULTS = (kill_node, kill_postgres, kill_redis, cut_after_commit, stall_listener)
