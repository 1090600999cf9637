"""The service as its users meet it: a real `chronicler serve` process, and a client for it."""

import json
import os
import signal
import ssl
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import httpx

from events.codec import encode
from service.rules.ruleset import BOT_PLAYERS
from tests.support.refusals import require_declared
from tests.support.servers import free_port, wait_until

CHRONICLER = str(Path(sys.executable).with_name("chronicler"))
API_KEY = "chk_for_tests"
# Nothing here speaks TLS, yet a client that is given no context loads every certificate.
_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
MIRA = {
    "id": "mira",
    "name": "Mira",
    "owner": "ana",
    "concept": "A smuggler who asks the tide for favours",
    "role": {"name": "Smuggler", "stat": "agility"},
    "stats": {"strength": 1, "agility": 2, "will": 1, "wits": 1, "senses": 0, "presence": 0},
    "traits": ["Dockside brawler", "Knows every culvert", "Owes everyone"],
    "bonds": [{"text": "My sister Ilse"}],
    "goal": "Buy back the family boat",
    "school": "the_answer",
}


def environment(database_url=None, **settings):
    """This process's environment with these settings in place of any of its own: `redis_url=...`."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("CHRONICLER_")}
    given = {"database_url": database_url, **settings}
    return inherited | {f"CHRONICLER_{name.upper()}": str(value) for name, value in given.items() if value is not None}


def chronicler(*arguments, database_url=None, check=True, **settings):
    """Run a subcommand to its end."""
    command = [CHRONICLER, *map(str, arguments)]
    done = subprocess.run(command, env=environment(database_url, **settings), capture_output=True, text=True)
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


class Service:
    """One node. It keeps its port when it is stopped or killed and started again."""

    def __init__(self, database_url, *arguments, **settings):
        self.database_url = database_url
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.key = settings.get("api_key", API_KEY)
        self.http = httpx.Client(
            base_url=self.url, timeout=60, trust_env=False, verify=_TLS, event_hooks={"response": [require_declared]}
        )
        self.process = None
        self._arguments = [str(argument) for argument in arguments]
        self._environment = environment(database_url, **{"api_key": API_KEY, "rate_limit": "off", **settings})
        self._output = tempfile.NamedTemporaryFile("ab", prefix="chronicler-log-")  # noqa: SIM115

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self.http.close()
        self._output.close()

    @property
    def output(self):
        return Path(self._output.name).read_text()

    def start(self, wait=True):
        command = [CHRONICLER, "serve", "--port", str(self.port), *self._arguments]
        self.process = subprocess.Popen(command, env=self._environment, stdout=self._output, stderr=self._output)
        if wait:
            self.wait()

    def wait(self):
        wait_until(self._ready, "the service to start", 180)

    def stop(self, how=signal.SIGTERM):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how)
            self.process.wait(60)

    def kill(self):
        self.stop(signal.SIGKILL)

    def _ready(self):
        assert self.process.poll() is None, self.output
        try:
            return self.http.get("/health/ready").is_success
        except httpx.TransportError:
            return False

    def request(self, method, path, secret=None, headers=None, **options):
        headers = ({"Authorization": f"Bearer {secret}"} if secret else {}) | (headers or {})
        return self.http.request(method, path, headers=headers, **options)

    def new_game(self, ruleset="chronicle", players=("ana", "ben"), key=None, **fields):
        body = {"ruleset": ruleset, "name": "A test", "settings": {"entered_dice": True}, **fields}
        created = ok(self.request("POST", "/v1/games", key or self.key, json=body))
        game = Game(self, created["id"], {"gm": created["token"]})
        for player in players:
            game.seat(player)
        return game

    def copy_of(self, offline, key=None):
        """A game with the commands of an offline one. The server's dice differ, so some are refused and left out."""
        game = self.new_game(offline.ruleset.id, BOT_PLAYERS, key)
        for step in offline.steps:
            if not step.act.command.permanent:
                answer = game.request("POST", "/acts", step.act.member, content=encode(step.act.command))
                assert answer.status_code < 500, answer.text
        return game


class Game:
    """`by` names the member whose token is sent."""

    def __init__(self, service, id, tokens):
        self.service = service
        self.id = id
        self.tokens = tokens

    def on(self, service):
        """The same game, through another node."""
        return Game(service, self.id, self.tokens)

    def request(self, method, path="", by="gm", **options):
        return self.service.request(method, f"/v1/games/{self.id}{path}", self.tokens[by], **options)

    def get(self, path="", by="gm", **params):
        return ok(self.request("GET", path, by, params=params))

    def lines(self, path, by="gm", **params):
        answer = self.request("GET", path, by, params=params)
        assert answer.status_code == 200, answer.text
        return [json.loads(line) for line in answer.content.splitlines()]

    def seat(self, member, role="player", **fields):
        body = {"id": member, "name": member.title(), "role": role, **fields}
        self.tokens[member] = ok(self.request("POST", "/members", json=body))["token"]

    def attempt(self, type, by="gm", headers=None, **fields):
        return self.request("POST", "/acts", by, headers=headers, json={"type": type, **fields})

    def play(self, type, by="gm", headers=None, **fields):
        return ok(self.attempt(type, by, headers, **fields))

    def preview(self, type, by="gm", **fields):
        return ok(self.request("POST", "/preview", by, json={"type": type, **fields}))

    def hero(self, **fields):
        return self.play("chronicle.create_hero", **MIRA | fields)

    def state(self, by="gm", **params):
        return self.get("/state", by, **params)

    def acts(self, by="gm", **params):
        acts, after = [], 0
        while after is not None:
            page = self.get("/acts", by, after=after, limit=1000, **params)
            acts, after = acts + page["acts"], page["next"]
        return acts

    @contextmanager
    def stream(self, by="gm", headers=None, **params):
        headers = {"Authorization": f"Bearer {self.tokens[by]}"} | (headers or {})
        with self.service.http.stream("GET", f"/v1/games/{self.id}/stream", headers=headers, params=params) as answer:
            assert answer.status_code == 200, answer.read()
            yield messages(answer)


def messages(answer):
    """Server-sent events, each a dict of its fields with `data` parsed."""
    message = {}
    for line in answer.iter_lines():
        if line and not line.startswith(":"):
            name, _, value = line.partition(": ")
            message[name] = json.loads(value) if name == "data" else value
        elif not line and message:
            yield message
            message = {}


def ok(answer):
    assert answer.is_success, f"{answer.status_code} {answer.text}"
    return answer.json() if answer.content else None


def problem(answer, status):
    """The code of a problem that must have this status."""
    assert (answer.status_code, answer.headers["content-type"]) == (status, "application/problem+json"), answer.text
    return answer.json()["code"]
