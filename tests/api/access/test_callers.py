"""Every route against every kind of caller."""

from functools import cached_property

import pytest

from api.routes import all_operations
from tests.support.applications import acting_as, new_application, new_key, revoke
from tests.support.resources import made_for
from tests.support.service import ok

# The ticket is the GM's, and the revoked token was a GM's. `key` names no member, and `key_gm` acts as the GM.
# fmt: off
CALLERS    = "nobody other_key other_token spectator player gm  ticket revoked revoked_key key key_gm     share"
ANYONE     = "yes    yes       yes         yes       yes    yes yes    yes     yes         yes yes        yes"
KNOWN      = "401    yes       yes         yes       yes    yes yes    401     401         yes yes        yes"
ANY_KEY    = "401    yes       403         403       403    403 403    401     401         yes yes        403"
OWN_KEY    = "401    404       404         403       403    403 403    401     401         yes yes        403"
ITS_KEY    = "401    404       403         403       403    403 403    401     401         yes yes        403"
READERS    = "401    404       404         yes       yes    yes yes    401     401         yes yes        yes"
GM_READS   = "401    404       404         403       403    yes yes    401     401         403 yes        403"
NOT_TICKET = "401    404       404         yes       yes    yes 403    401     401         yes yes        403"
PLAYERS    = "401    404       404         403       yes    yes 403    401     401         403 yes        403"
GM         = "401    404       404         403       403    yes 403    401     401         403 yes        403"
GM_OR_KEY  = "401    404       404         403       403    yes 403    401     401         yes yes        403"
# fmt: on

GAME = "/v1/games/{game}"
NOTE = {"type": "note", "text": "Hello"}
REPORTS = ("dice", "outcomes", "resources", "debts", "fights", "magic", "sessions", "rulings", "events")
STATE = ("", "/sheets", "/sheets/{character}", "/debts", "/combat", "/prompts")
EXAMPLES = {"member": "ben", "character": "mira", "number": 2, "ruleset": "chronicle", "report": "unknown"}
EXAMPLES |= {"folder": "client", "name": "stream.js", "file": "reference.js"}

# Who gets through, and the body to send. `{member}` is someone other than the caller.
ROUTES = {
    "GET /": (ANYONE, None),
    "GET /console/{folder}/{name}": (ANYONE, None),
    "GET /docs": (ANYONE, None),
    "GET /docs/{file}": (ANYONE, None),
    "GET /openapi.json": (ANYONE, None),
    "GET /metrics": (ANYONE, None),
    "GET /.well-known/jwks.json": (ANYONE, None),
    "GET /health/live": (ANYONE, None),
    "GET /health/ready": (ANYONE, None),
    "GET /v1/rulesets": (ANYONE, None),
    "GET /v1/rulesets/{ruleset}": (ANYONE, None),
    "POST /v1/invites/redeem": (ANYONE, lambda scene: {"code": scene.new_invite()["code"]}),
    "GET /v1/me": (KNOWN, None),
    "GET /v1/games": (ANY_KEY, None),
    "POST /v1/games": (ANY_KEY, {"ruleset": "chronicle", "name": "Another"}),
    "POST /v1/imports": (ANY_KEY, lambda scene: scene.export),
    "GET /v1/stream": (ANY_KEY, None),
    **{f"GET /v1/analytics/{report}": (ANY_KEY, None) for report in REPORTS},
    "GET /v1/analytics/{report}": (ANY_KEY.replace("yes", "404"), None),
    # This server refuses loopback, so it is left with nothing to deliver.
    "POST /v1/webhooks": (ANY_KEY.replace("yes", "422"), {"url": "http://127.0.0.1/"}),
    "GET /v1/webhooks": (ANY_KEY, None),
    "GET /v1/webhooks/{webhook}": (ITS_KEY, None),
    "DELETE /v1/webhooks/{webhook}": (ITS_KEY, None),
    f"GET {GAME}": (READERS, None),
    f"PATCH {GAME}": (GM_OR_KEY, {"name": "Another"}),
    f"DELETE {GAME}": (OWN_KEY, None),
    **{f"GET {GAME}/state{part}": (READERS, None) for part in STATE},
    **{f"GET {GAME}/analytics/{report}": (READERS, None) for report in REPORTS},
    f"GET {GAME}/analytics/{{report}}": (READERS.replace("yes", "404"), None),
    f"GET {GAME}/content": (READERS, None),
    f"GET {GAME}/actions": (READERS, None),
    f"GET {GAME}/acts": (READERS, None),
    f"GET {GAME}/acts/{{number}}": (READERS, None),
    f"GET {GAME}/sessions": (READERS, None),
    f"GET {GAME}/replay": (READERS, None),
    f"GET {GAME}/export": (READERS, None),
    f"GET {GAME}/receipt": (READERS, None),
    f"GET {GAME}/stream": (READERS, None),
    f"POST {GAME}/acts": (PLAYERS, NOTE),
    f"POST {GAME}/preview": (PLAYERS, NOTE),
    f"POST {GAME}/forks": (GM, None),
    f"POST {GAME}/tickets": (NOT_TICKET, None),
    f"GET {GAME}/members": (READERS, None),
    f"POST {GAME}/members": (GM, {"id": "cai"}),
    f"GET {GAME}/members/{{member}}": (READERS, None),
    f"PATCH {GAME}/members/{{member}}": (GM, {"name": "Benedict"}),
    f"DELETE {GAME}/members/{{member}}": (GM, None),
    f"POST {GAME}/members/{{member}}/token": (GM, None),
    f"POST {GAME}/members/{{member}}/erase": (GM_OR_KEY, None),
    f"GET {GAME}/invites": (GM_READS, None),
    f"POST {GAME}/invites": (GM, None),
    f"DELETE {GAME}/invites/{{invite}}": (GM, None),
    f"GET {GAME}/shares": (GM_READS, None),
    f"POST {GAME}/shares": (GM, None),
    f"GET {GAME}/shares/{{share}}": (GM_READS, None),
    f"DELETE {GAME}/shares/{{share}}": (GM, None),
    f"GET {GAME}/data": (READERS, None),
    f"GET {GAME}/data/{{key}}": (READERS, None),
    f"PUT {GAME}/data/{{key}}": (GM_OR_KEY, {"value": 1}),
    f"DELETE {GAME}/data/{{key}}": (GM_OR_KEY, None),
}
OPERATIONS = {f"{operation.method} {operation.path}": operation for operation in all_operations()}
# A route that succeeds here leaves nothing for the next caller to succeed at.
ONCE = {f"DELETE {GAME}", f"POST {GAME}/members", f"DELETE {GAME}/members/{{member}}"}


class Scene:
    """A game, and one caller of each kind."""

    def __init__(self, service, keys):
        self.service = service
        self.game = game = service.new_game(key=keys["key"])
        game.hero()
        game.seat("sam", "spectator")
        revoked = game.tokens["gm"]
        game.tokens["gm"] = ok(game.request("POST", "/members/gm/token"))["token"]
        self.secrets = keys | {"nobody": None, "revoked": revoked, "key_gm": keys["key"]}
        self.secrets |= {"spectator": game.tokens["sam"], "player": game.tokens["ana"], "gm": game.tokens["gm"]}
        self.secrets["ticket"] = ok(game.request("POST", "/tickets"))["ticket"]
        self.secrets["share"] = ok(game.request("POST", "/shares"))["token"]

    @cached_property
    def export(self):
        return self.game.request("GET", "/export").content

    def new_invite(self):
        return ok(self.game.request("POST", "/invites"))

    def status(self, route, caller, **params):
        operation, body = OPERATIONS[route], ROUTES[route][1]
        body = body(self) if callable(body) else body
        path = operation.path.format(**EXAMPLES | made_for(operation.path, self.game, self.secrets["key"]))
        secret = self.secrets[caller]
        headers = {"Authorization": f"Bearer {secret}"} if secret else {}
        headers |= acting_as("gm") if caller == "key_gm" else {}
        sent = {"content" if isinstance(body, bytes) else "json": body}
        with self.service.http.stream(operation.method, path, headers=headers, params=params, **sent) as answer:
            if answer.headers.get("content-type") != "text/event-stream":
                answer.read()
        return "yes" if answer.status_code == operation.status else str(answer.status_code)


@pytest.fixture(scope="module")
def keys(service):
    application, other_key = new_application(), new_key(service)
    key, revoked_key = new_key(service, application), new_key(service, application)
    revoke(service, revoked_key)
    other_token = service.new_game(key=key, players=()).tokens["gm"]
    return {"key": key, "revoked_key": revoked_key, "other_key": other_key, "other_token": other_token}


@pytest.fixture(scope="module")
def shared_scene(service, keys):
    return Scene(service, keys)


def test_every_route_is_in_the_table():
    assert set(OPERATIONS) == set(ROUTES)


@pytest.mark.parametrize("route", ROUTES)
def test_each_caller_gets_what_the_table_says(service, keys, shared_scene, route):
    expected = dict(zip(CALLERS.split(), ROUTES[route][0].split(), strict=True))

    def scene_for(caller):
        return Scene(service, keys) if route in ONCE and expected[caller] == "yes" else shared_scene

    assert {caller: scene_for(caller).status(route, caller) for caller in expected} == expected


def test_only_a_gm_looks_with_as(shared_scene):
    viewing = [route for route, operation in OPERATIONS.items() if hasattr(operation.query, "seeing_as")]
    assert f"GET {GAME}/state" in viewing

    for route in viewing:
        statuses = [shared_scene.status(route, caller, **{"as": "ben"}) for caller in ("player", "key", "gm")]
        assert statuses == ["403", "403", "yes"], route
