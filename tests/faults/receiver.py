"""A webhook's receiver on loopback that can be made to fail, and the check of what reached it."""

import json
import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks import Webhook

from tests.support.servers import HOST, wait_until
from tests.support.service import ok

# The value of `webhook_allow` for a node that must reach a receiver.
LOOPBACK = "127.0.0.0/8"
# In place of a status: close the connection with no answer.
HANG_UP = 0


class Attempt(NamedTuple):
    headers: dict
    body: bytes
    status: int


class Receiver:
    """It answers with `status`, and not before `answering` is set."""

    def __init__(self):
        self.status = 204
        self.answering = threading.Event()
        self.answering.set()
        self.attempts = []
        self.id = self.secret = None
        self._checked, self._accepted = 0, {}
        self._server = Server((HOST, 0), Handler)
        self._server.receiver = self
        self.url = f"http://{HOST}:{self._server.server_port}/acts"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.answering.set()
        self._server.shutdown()
        self._server.server_close()

    def subscribe(self, service, key=None, **fields):
        made = ok(service.request("POST", "/v1/webhooks", key or service.key, json={"url": self.url, **fields}))
        self.id, self.secret = made["id"], made["secret"]
        return self

    def accepted(self, game):
        """The id and payload of each delivery of this game that got a 2xx. A bad signature is an error."""
        webhook = Webhook(self.secret)
        for headers, body, status in self.attempts[self._checked :]:
            # Not `verify`, which refuses a delivery that came more than five minutes ago.
            sent = datetime.fromtimestamp(int(headers["webhook-timestamp"]), UTC)
            assert headers["webhook-signature"] == webhook.sign(headers["webhook-id"], sent, body.decode())
            self._checked += 1
            if 200 <= status < 300:
                payload = json.loads(body)
                self._accepted.setdefault(payload["data"]["game"], []).append((headers["webhook-id"], payload))
        return self._accepted.get(game.id, [])

    def numbers(self, game):
        return [payload["data"]["act"]["number"] for _, payload in self.accepted(game)]

    def wait_for(self, game, number):
        """The payload of that act."""
        wait_until(lambda: number in self.numbers(game), f"act {number} to be delivered")
        return self.accepted(game)[self.numbers(game).index(number)][1]


class Server(ThreadingHTTPServer):
    request_queue_size = 128
    block_on_close = False

    def handle_error(self, request, client_address):
        """A node that is killed resets its connections."""


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        receiver, length = self.server.receiver, int(self.headers["content-length"])
        if len(body := self.rfile.read(length)) < length:
            return
        status = receiver.status
        receiver.attempts.append(Attempt({name.lower(): value for name, value in self.headers.items()}, body, status))
        receiver.answering.wait()
        self.close_connection = status == HANG_UP
        if status != HANG_UP:
            self.send_response(status)
            self.send_header("location", receiver.url)
            self.send_header("content-length", "0")
            self.end_headers()

    def log_message(self, *_):
        pass


def fail_for_a_while(receiver, chance):
    """The fault. It needs play to be going on, and returns once a delivery has failed and a later one succeeded."""
    for status in (chance.choice([500, 429, 302, HANG_UP]), 204):
        receiver.status, earlier = status, len(receiver.attempts)
        wait_until(lambda: status in [one.status for one in receiver.attempts[earlier:]], "a delivery")  # noqa: B023


def faults_in(deliveries, log):
    """What is wrong, given each delivery's id and act in the order of arrival, and the acts that were due.

    An act may come again, but never before all that precede it have come.
    """
    faults, ids, hashes = [], {}, {act["number"]: act["hash"] for act in log}
    for id_, act in deliveries:
        number = act["number"]
        if hashes.get(number) != act["hash"]:
            faults.append(f"act {number} is not one that was due")
        elif number - 1 in hashes and number - 1 not in ids:
            faults.append(f"act {number} came before act {number - 1}")
        if ids.setdefault(number, id_) != id_:
            faults.append(f"act {number} came under two ids")
    return faults + [f"act {number} never came" for number in hashes if number not in ids]


def every_act_arrived_in_order(receiver, game, after=0):
    """The check, once play has stopped. `after` is the game's head when the webhook was made."""
    log = game.acts()[after:]
    receiver.wait_for(game, log[-1]["number"])
    assert faults_in([(id_, payload["data"]["act"]) for id_, payload in receiver.accepted(game)], log) == []
