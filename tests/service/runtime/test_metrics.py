"""What a node tells its operator: metrics and the log."""

import json

from tests.support.metrics import metric, samples_in
from tests.support.servers import wait_until


def test_acts_are_timed_and_counted_and_a_retry_is_not_a_second_act(service, game):
    def counts():
        refused = metric(service, "requests_total", operation="play", status="422")
        return metric(service, "act_seconds_count"), metric(service, "acts_total"), refused

    before = counts()
    for _ in range(2):
        game.play("note", text="Once", headers={"Idempotency-Key": "once"})
    game.attempt("no_such_command")

    assert [after - earlier for after, earlier in zip(counts(), before, strict=True)] == [2, 1, 1]


def test_new_games_and_addresses_make_no_new_series(service):
    def series_after_visiting(address):
        service.new_game().play("note", text="Hello")
        service.http.get(address)
        service.http.get("/metrics")
        return {(one.name, *one.labels.values()) for one in samples_in(service.http.get("/metrics").text)}

    assert series_after_visiting("/nowhere") == series_after_visiting("/elsewhere")


def test_a_requests_line_names_its_route_and_game_and_no_secret(service, game):
    ticket = game.request("POST", "/tickets").json()["ticket"]
    game.play("note", text="The butler did it", visibility="blind")
    service.http.get(f"/v1/games/{game.id}/state", params={"ticket": ticket})

    wait_until(lambda: f'/state","game":"{game.id}"' in service.output, "the line")
    line = json.loads([line for line in service.output.splitlines() if game.id in line][-1])
    assert line.items() >= {"event": "request", "route": "/v1/games/{game}/state", "status": 200}.items()
    assert [
        secret for secret in (ticket, "butler", service.key, *game.tokens.values()) if secret in service.output
    ] == []
