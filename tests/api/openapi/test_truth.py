"""What real games give fits the document, with no field left undescribed."""

import json
from contextlib import suppress
from random import Random

import pytest

from events.refusals import Refusal
from service.rules.registry import RULESET_IDS
from service.rules.testing import bot_game
from tests.support.applications import new_key
from tests.support.openapi import document, faults, operations
from tests.support.resources import made_for
from tests.support.service import messages

SSE, NDJSON = "text/event-stream", "application/x-ndjson"


def media(operation, media_type="application/json", status="200"):
    described = operations()[operation]["responses"][status]["content"][media_type]
    return described.get("x-itemSchema", described["schema"])


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_acts_states_and_previews_of_a_bots_game_fit(ruleset):
    game, rng = bot_game(ruleset, 1, 20), Random(1)
    while game.head < 450:
        before = game.position
        step = game.bot_move(rng)
        if game.head % 5 == 0:
            after, game.position = game.position, before
            with suppress(Refusal):
                assert faults("Preview", game.foresee(step.act.command, step.act.member)) == []
            game.position = after
            for by in ("gm", "ana", None):
                assert faults("State", game.state(by)) == []
        if game.head % 90 == 0:
            with suppress(Refusal):
                assert faults("RulingPlan", game.preview("undo", acts=[game.head - 9], cascade=True)) == []
                game.play("undo", acts=[game.head - 9], cascade=True)

    for by in ("gm", "ana"):
        assert [found for act in game.acts(by) if (found := faults("PatchedAct", act))] == []


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_every_read_of_a_served_game_fits(service, ruleset):
    key = new_key(service)
    game = service.copy_of(bot_game(ruleset, 2, 80), key)
    names = {"ruleset": ruleset, "member": "ana", "number": 9} | made_for("".join(document()["paths"]), game, key)
    names["character"] = next(iter(game.state()["sheets"]))

    for path, methods in document()["paths"].items():
        content = methods["get"]["responses"]["200"]["content"] if "get" in methods else {SSE: None}
        if SSE in content:
            continue
        media_type, schemes = next(iter(content)), methods["get"]["security"]
        for secret in [key] if schemes == [{"apiKey": []}] else [game.tokens["gm"], game.tokens["ana"]]:
            answer = service.request("GET", path.format(**names), secret)
            if answer.status_code == 403 and secret == game.tokens["ana"]:
                continue
            assert (answer.status_code, answer.headers["content-type"]) == (200, media_type), path
            schema = media(methods["get"]["operationId"], media_type)
            values = map(json.loads, answer.content.splitlines()) if media_type == NDJSON else [answer.json()]
            assert [found for value in values if (found := faults(schema, value))] == [], path


def test_the_messages_of_both_streams_fit(service, game):
    with game.stream("ana") as stream:
        state = next(stream)
        played = game.play("note", "ana", {"Idempotency-Key": "n1"}, text="Hello")
        act = next(stream)
    with service.http.stream("GET", "/v1/stream", headers={"Authorization": f"Bearer {service.key}"}) as answer:
        head = next(messages(answer))

    assert [faults(media("follow_game", SSE), message) for message in (state, act)] == [[], []]
    assert faults(media("follow_games", SSE), head) == []
    assert faults(media("play", status="201"), played) == []
    assert faults(media("follow_game", SSE), act | {"event": "state"})


def test_problems_fit_with_all_that_they_add(game):
    hero = game.hero()["number"]
    roll = {"type": "chronicle.roll", "character": "mira", "stat": "wits"}
    game.play(**roll)
    refused = {
        "nearest": game.attempt(**roll | {"character": "myra"}),
        "needed": game.attempt(**roll, dice=[1]),
        "open": game.attempt("answer", prompt="0.nothing", option="yes"),
        "broken": game.attempt("undo", acts=[hero]),
        "head": game.attempt("note", headers={"If-Match": '"1"'}, text="Late"),
        "field": game.attempt("note"),
    }

    for extra, answer in refused.items():
        assert extra in answer.json()
        assert str(answer.status_code) in operations()["play"]["responses"]
        assert faults("Problem", answer.json()) == []
