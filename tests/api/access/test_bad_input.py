"""No request gives a 500, and none that is refused changes anything. Routes that are added later are tried too."""

import json
import re

import msgspec
import pytest

from api.routes import all_operations
from tests.support.applications import acting_as, new_application, new_key, sql
from tests.support.resources import made_for
from tests.support.service import ok, problem

OPERATIONS = [operation for operation in all_operations() if operation.documented and operation.path.startswith("/v1/")]
READS = [operation for operation in OPERATIONS if operation.method == "GET"]
WRITES = [operation for operation in OPERATIONS if operation.method != "GET"]

NOTE = {"type": "note", "text": "Hello", "visibility": "public"}
GOOD_BODIES = {
    "create_game": {"ruleset": "chronicle", "name": "A", "external_id": "a", "settings": {}, "content": {}},
    "add_member": {"id": "cai", "name": "Cai", "role": "player", "external_id": "c"},
    "change_member": {"name": "Anna", "role": "spectator", "external_id": "a"},
    "create_invite": {"member": "cai", "name": "Cai", "role": "player", "external_id": "c", "expires_in": 60},
    "redeem_invite": {"code": "chi_unknown", "name": "Cai"},
    "change_game": {"name": "B", "external_id": "b"},
    "create_webhook": {"url": "http://127.0.0.1/", "game": "a"},
    "fork_game": {"at": 2},
    "play": NOTE,
    "preview_command": NOTE,
}
BAD_VALUES = [
    *(r'"a\u0000b"', r'"\ud800"', r'"\udc00\ud800"', '"' + "x" * 10_001 + '"', r'{"a\u0000": 1}', '{"\\ud800": 1}'),
    *("NaN", "-Infinity", "1e999", "9" * 30, "-" + "9" * 30, "9" * 5000, "1.5", "true", "[" * 40 + "]" * 40),
]
BAD_BODIES = [
    *(b"{", b"[]", b"null", b"7", b'"text"', b"\xff\xfe{\x00}\x00", b'{"a": "\xff"}', b"{} {}", b"\x00", b"a=1&b=2"),
    *(b'{"nmae": 1}', b'{"type": []}', b'{"\\u0000": 1}', b"[" * 100_000, b'{"a":' * 5000 + b"1" + b"}" * 5000),
]
BAD_IN_A_URL = [
    *("%00", "%ED%A0%80", "%FF", "%", "%0D%0A", "%2F", "%2E%2E", "%20", "%D9%A3", "%C2%B2", "%27%3B--", "x" * 5000),
    *("-1", "2147483648", "9" * 18, "9" * 19, "9" * 5000, "NaN", "1e3", "99999999999999999-z", "0000-00-00"),
]
BAD_IN_A_HEADER = [b"", b'"', b'""', b"\xff\xfe", "٣²".encode(), b"-1", b"9" * 10, b"9" * 5000, b"a, b;q=", b"0-x-"]
HEADERS = [
    *("Authorization", "Chronicler-Member", "Idempotency-Key", "If-Match", "If-None-Match", "Last-Event-ID"),
    *("Accept", "Origin", "X-Forwarded-For"),
]


class Probe:
    """Sends requests as the GM by API key, whom no route turns away, and notices any change to their games."""

    def __init__(self, service):
        self.service, self.application = service, new_application()
        self.key = new_key(service, self.application)
        self.game = service.new_game(key=self.key)
        self.game.hero()
        self.parameters = {"game": self.game.id, "member": "ana", "character": "mira", "number": "2"}
        self.parameters |= {"ruleset": "chronicle"} | made_for("{invite}{share}{key}{webhook}", self.game, self.key)

    def path(self, operation, **parameters):
        return operation.path.format(**self.parameters | parameters)

    def send(self, method, path, headers=None, **options):
        headers = {"Authorization": f"Bearer {self.key}"} | acting_as("gm") | (headers or {})
        with self.service.http.stream(method, path, headers=headers, **options) as answer:
            if answer.headers.get("content-type") != "text/event-stream":
                answer.read()
        assert answer.status_code < 500, f"{method} {path[:200]} {str(options)[:200]}\n{self.service.output[-3000:]}"
        return answer

    def refuse(self, method, path, **options):
        answer = self.send(method, path, **options)
        assert answer.status_code >= 400, f"{method} {path[:200]} {str(options)[:200]}"
        assert problem(answer, answer.status_code)

    def stored(self):
        mine = "SELECT id FROM games WHERE application = $1"
        rows = [f"SELECT t::text FROM {table} t WHERE game IN ({mine})" for table in self.TABLES]
        return set(sql(self.service, " UNION ALL ".join([mine, *rows]), self.application))

    TABLES = ("acts", "people", "tokens", "tickets", "invites", "seeds", "shares", "data_entries")


@pytest.fixture(scope="module")
def shared_probe(service):
    return Probe(service)


@pytest.fixture
def probe(shared_probe):
    before = shared_probe.stored()
    yield shared_probe
    assert shared_probe.stored() == before


def test_a_body_that_is_not_the_routes_is_refused(probe):
    for operation in WRITES:
        for body in BAD_BODIES:
            probe.refuse(operation.method, probe.path(operation), content=body)


def test_a_bad_value_in_any_field_is_refused(probe):
    operations = {operation.handler.__name__: operation for operation in WRITES}
    for name, good in GOOD_BODIES.items():
        for field in good:
            for value in BAD_VALUES:
                body = json.dumps(good | {field: "?"}).replace('"?"', value)
                probe.refuse(operations[name].method, probe.path(operations[name]), content=body)


def test_a_bad_value_in_a_path_is_refused(probe):
    for operation in OPERATIONS:
        # Every route finds its game in the same way, so a few values do for that.
        for parameter in re.findall(r"\{(\w+)\}", operation.path):
            for value in BAD_IN_A_URL[:3] if parameter == "game" else BAD_IN_A_URL:
                path = probe.path(operation, **{parameter: value})
                # The router reads an escaped slash as a slash, which can make this the path of a shorter route.
                (probe.send if value == "%2F" else probe.refuse)(operation.method, path)


def test_no_query_gives_a_500_and_an_unknown_one_is_refused(probe):
    tried = set()
    for operation in OPERATIONS:
        probe.refuse(operation.method, f"{probe.path(operation)}?nmae%FF=1")
        for field in msgspec.structs.fields(operation.query) if operation.query else ():
            # The routes of one module read a parameter in the same way.
            if (parameter := (operation.handler.__module__, field.encode_name)) not in tried:
                tried.add(parameter)
                for value in BAD_IN_A_URL:
                    probe.send(operation.method, f"{probe.path(operation)}?{field.encode_name}={value}")
    for value in BAD_IN_A_URL:
        probe.refuse("GET", f"/v1/me?ticket={value}", headers={"Authorization": ""})


def test_no_header_gives_a_500(probe):
    game = f"/v1/games/{probe.game.id}"
    for header in HEADERS:
        for value in BAD_IN_A_HEADER:
            headers = {header: (b"Bearer " + value).strip() if header == "Authorization" else value}
            for path in ("/stream?data=true", "/replay", "/data/map"):
                probe.send("GET", game + path, headers)
            probe.refuse("POST", f"{game}/acts", headers=headers, json={"type": "reveal", "act": 99})


def test_head_answers_as_get_does_with_no_body(probe):
    for operation in READS:
        got, head = (probe.send(method, probe.path(operation)) for method in ("GET", "HEAD"))

        assert (got.status_code, head.status_code) == (200, 200), operation.path
        assert head.headers["content-type"] == got.headers["content-type"]
        assert head.headers.get("etag") == got.headers.get("etag")


def test_a_trailing_slash_changes_nothing(probe):
    for operation in READS:
        assert probe.send("GET", probe.path(operation) + "/").status_code == 200, operation.path
    for operation in WRITES:
        plain, slashed = (probe.send(operation.method, probe.path(operation) + end, content=b"{") for end in ("", "/"))
        assert slashed.json() == plain.json()


def test_a_wrong_method_is_told_the_right_ones(probe):
    for method in ("PUT", "TRACE", "PROPFIND"):
        answer = probe.send(method, f"/v1/games/{probe.game.id}/acts")

        assert problem(answer, 405) == "method_not_allowed"
        assert {"GET", "POST"} <= set(answer.headers["allow"].split(", "))


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("kind", [None, "application/x-www-form-urlencoded", "text/plain; charset=latin-1"])
def test_a_body_is_utf8_json_whatever_it_says_it_is(game, start, kind):
    body = start + '{"type": "note", "text": "Šakal & co=1"}'.encode()

    act = ok(game.request("POST", "/acts", content=body, headers={"Content-Type": kind} if kind else {}))

    assert act["command"]["text"] == "Šakal & co=1"


def test_text_stays_text_in_a_stream_and_out_of_the_servers_log(game):
    text = 'forged\n\nevent: state\rdata: {}\r\n\u2028id: 9\u2029\x85: ping\x1b[2J"}'
    with game.stream("ana") as stream:
        next(stream)
        game.play("note", text=text)
        game.play("note", text="Next")

        assert [next(stream)["data"]["command"]["text"] for _ in range(2)] == [text, "Next"]
    game.request("GET", "/forged%0Aline?forged=1")
    assert "forged" not in game.service.output
