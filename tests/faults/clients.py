"""Clients that behave as the docs ask, and write down all that they are told."""

import copy
import itertools
import random
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

import httpx
import jsonpatch

from tests.support.service import messages

GIVES_UP = 0.1
# Or else listeners would soon all be on whichever node was killed least recently.
HANGS_UP = 0.01
RETRY_SECONDS = 0.05
ACTS_BETWEEN_KEPT_STATES = 50

_numbers = itertools.count(1)


@dataclass
class Request:
    """One command under one idempotency key, however often it is sent."""

    member: str
    command: dict
    key: str = field(default_factory=lambda: f"key-{next(_numbers):07}")
    # The number and hash in each 201.
    answers: list = field(default_factory=list)
    # Every status that came back, with None for a broken connection.
    statuses: list = field(default_factory=list)
    abandoned: bool = False


class Sender:
    def __init__(self, game, nodes):
        self.game = game
        self.nodes = nodes
        self.requests = []
        self.accepted_by = Counter()

    def request(self, member, type, **fields):
        request = Request(member, {"type": type, **fields})
        self.requests.append(request)
        return request

    def send(self, request, first_node, gives_up=GIVES_UP):
        """Retries on the other node, unless it gives up and leaves the outcome unknown. Gives the act, if any."""
        attempts = itertools.count(first_node)
        while True:
            node = self.nodes[next(attempts) % len(self.nodes)]
            options = {"headers": {"Idempotency-Key": request.key}, "json": request.command}
            try:
                answer = self.game.on(node).request("POST", "/acts", request.member, **options)
            except httpx.TransportError:
                answer = None
            request.statuses.append(answer and answer.status_code)
            if answer and answer.status_code == 201:
                act = answer.json()
                request.answers.append((act["number"], act["hash"]))
                self.accepted_by[node] += 1
                return act
            if answer and answer.status_code < 500:
                return None
            if random.random() < gives_up:
                request.abandoned = True
                return None
            time.sleep(RETRY_SECONDS)


@dataclass
class Heard:
    """What one listener was told."""

    member: str
    # The number and hash of each act.
    acts: list = field(default_factory=list)
    # Its own state after some of the acts, by number. The first is the one that it began with.
    states: dict = field(default_factory=dict)
    connections: int = 0


class Listener:
    """Follows a game with nothing but patches, and resumes on the next node whenever its stream ends."""

    def __init__(self, game, nodes, member):
        self.heard = Heard(member)
        self.state = None
        self._game = game
        self._nodes = nodes
        self._last_id = ""

    @property
    def at(self):
        return self.heard.acts[-1][0] if self.heard.acts else 0

    def listen_until(self, is_last):
        headers = {"Authorization": f"Bearer {self._game.tokens[self.heard.member]}"}
        for node in itertools.cycle(self._nodes):
            resuming = headers | {"Last-Event-ID": self._last_id}
            path = f"/v1/games/{self._game.id}/stream"
            with suppress(httpx.TransportError), node.http.stream("GET", path, headers=resuming) as answer:
                assert answer.status_code in (200, 503), answer.read()
                self.heard.connections += answer.is_success
                for message in messages(answer) if answer.is_success else ():
                    self._take(message)
                    if is_last(message):
                        self.heard.states[self.state["at"]] = self.state
                        return
                    if random.random() < HANGS_UP:
                        break
            time.sleep(RETRY_SECONDS)

    def _take(self, message):
        data, self._last_id = message["data"], message["id"]
        if message["event"] == "state":
            self.state = data
        else:
            self.state = jsonpatch.apply_patch(self.state, data["patch"], in_place=True)
            self.heard.acts.append((data["number"], data["hash"]))
        if not self.heard.states or self.state["at"] % ACTS_BETWEEN_KEPT_STATES == 0:
            self.heard.states[self.state["at"]] = copy.deepcopy(self.state)
