"""Each stated limit, from both sides."""

import json
from contextlib import ExitStack

import pytest

from api.http.call import MAX_BODY, MAX_KEY
from api.http.strangers import origin
from events.reading import MAX_NESTING
from events.words import MAX_NAME, MAX_TEXT
from tests.support.applications import following, new_key
from tests.support.servers import Redis, wait_until
from tests.support.service import Service, ok, problem

GAME, APPLICATION, STREAMS, STRANGERS = 20, 60, 2, 130


@pytest.fixture(scope="module")
def limited(service):
    """A node with low ceilings, whose Redis is away."""
    ceilings = f"game={GAME},application={APPLICATION},streams={STREAMS},strangers={STRANGERS}"
    with Redis() as redis, Service(service.database_url, rate_limit=ceilings, redis_url=redis.url) as node:
        redis.kill()
        yield node


@pytest.fixture
def key(service):
    return new_key(service)


def until_refused(send, ceiling):
    """A window may turn while we count, so more than the ceiling may get through, but never fewer."""
    for spent in range(20 * ceiling):
        if (answer := send()).status_code == 429:
            assert spent >= ceiling
            return answer
        ok(answer)
    pytest.fail("Nothing was refused.")


def test_a_game_past_its_rate_is_told_when_to_return_and_others_play_on(service, limited, key):
    game, other = (service.new_game(key=key, players=()).on(limited) for _ in range(2))
    played = []

    def play():
        played.append(game.attempt("note", text="Again", headers={"Origin": "https://tabletop.example"}))
        return played[-1]

    answer = until_refused(play, GAME)

    assert problem(answer, 429) == "rate_limited"
    assert 1 <= int(answer.headers["retry-after"]) <= 10
    assert answer.headers["access-control-allow-origin"] == "*"
    assert game.on(service).state()["at"] == len(played)
    other.play("note", text="Quiet here")


def test_an_application_has_a_rate_of_its_own(limited, key):
    answer = until_refused(lambda: limited.request("GET", "/v1/games", key), APPLICATION)

    assert "application" in answer.json()["detail"]


def test_strangers_cannot_use_up_a_games_rate(service, limited, key):
    game, other = service.new_game(key=key), service.new_game(players=())
    ticket = ok(game.request("POST", "/tickets", "ben"))["ticket"]
    ok(game.request("DELETE", "/members/ben"))

    for stranger in (None, "cht_made_up", service.key, other.tokens["gm"], game.tokens["ben"], ticket):
        statuses = {limited.request("GET", f"/v1/games/{game.id}", stranger).status_code for _ in range(GAME + 1)}
        assert statuses <= {401, 404}

    assert [game.on(limited).request("GET").status_code for _ in range(GAME)] == [200] * GAME


def test_an_address_may_make_only_so_many_requests_with_no_working_credential(service, limited, key):
    game, crowd = service.new_game(key=key).on(limited), {"X-Forwarded-For": "192.0.2.1"}
    code = ok(game.request("POST", "/invites"))["code"]

    def redeem(code):
        return limited.request("POST", "/v1/invites/redeem", headers=crowd, json={"code": code})

    def is_all_refused():
        tries = [limited.request("GET", "/v1/me", secret, crowd) for secret in (None, "cht_made_up")]
        return {answer.status_code for answer in (*tries, redeem("chi_made_up"))} == {429}

    assert (
        "retry-after" in until_refused(lambda: limited.request("GET", "/v1/rulesets", None, crowd), STRANGERS).headers
    )
    wait_until(is_all_refused, "each kind of stranger to be refused")

    ok(redeem(code)), ok(game.request("GET", headers=crowd)), ok(limited.request("GET", "/v1/rulesets", key, crowd))
    ok(limited.request("GET", "/health/ready", None, crowd))
    ok(limited.request("GET", "/v1/rulesets", None, {"X-Forwarded-For": "192.0.2.2"}))


def test_only_a_private_peer_is_believed_about_whom_it_forwards():
    assert origin("10.0.0.1", "12.0.0.1, 11.0.0.1") == origin("11.0.0.1", "12.0.0.1") == origin("::ffff:11.0.0.1", None)
    assert origin("10.0.0.1", "unknown") == "10.0.0.1"
    assert origin("2a00::1", None) == origin("2a00::2", None) != origin("2a00:0:0:1::1", None)


def test_a_token_and_its_tickets_share_a_number_of_streams(service, limited, key):
    game = service.new_game(key=key)
    path, ticket = f"/v1/games/{game.id}/stream", ok(game.request("POST", "/tickets"))["ticket"]

    with ExitStack() as stack:
        for secret in (game.tokens["gm"], ticket, game.tokens["ana"]):
            assert next(stack.enter_context(following(limited, path, secret)))
        for secret in (game.tokens["gm"], ticket):
            answer = limited.request("GET", path, secret)
            assert (problem(answer, 429), answer.headers["retry-after"]) == ("too_many_streams", "5")

    wait_until(lambda: limited.request("HEAD", path, ticket).is_success, "the closed streams to make room")


def test_a_key_has_that_number_in_each_game(service, limited, key):
    paths = ["/v1/stream", *(f"/v1/games/{service.new_game(key=key, players=()).id}/stream" for _ in range(2))]

    with ExitStack() as stack:
        for path in paths * STREAMS:
            assert next(stack.enter_context(following(limited, path, key)))

        assert [problem(limited.request("GET", path, key), 429) for path in paths] == ["too_many_streams"] * 3


@pytest.mark.parametrize("send", [bytes, lambda body: iter([body[:1000], body[1000:]])], ids=["whole", "chunked"])
def test_a_body_may_hold_a_megabyte(game, send):
    body = b'{"type": "note", "text": "Roomy"}'.ljust(MAX_BODY)

    ok(game.request("POST", "/acts", content=send(body)))
    assert problem(game.request("POST", "/acts", content=send(body + b" ")), 413) == "too_large"


def test_json_may_nest_only_so_deep(game):
    def nested(depth):
        return game.attempt("note", text=json.loads("[" * (depth - 1) + "]" * (depth - 1)))

    assert problem(nested(MAX_NESTING), 422) == "invalid_field"
    assert problem(nested(MAX_NESTING + 1), 422) == "too_deep"


def test_names_text_and_keys_are_measured_in_characters(game):
    for most, send in [
        (MAX_NAME, lambda name: game.request("PATCH", "/members/ana", json={"name": name})),
        (MAX_NAME, lambda name: game.request("PATCH", "/members/ana", json={"external_id": name})),
        (MAX_TEXT, lambda text: game.attempt("note", text=text)),
        (MAX_KEY, lambda key: game.attempt("note", text="Once", headers={"Idempotency-Key": key.encode()})),
    ]:
        ok(send("🎲" * most))
        assert problem(send("🎲" * (most + 1)), 422).startswith("invalid_")
