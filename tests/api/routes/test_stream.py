"""A game's stream."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import jsonpatch
import pytest

from service.live.listeners import PING_SECONDS
from tests.support.service import Service, ok


def numbers(stream, count):
    return [message["data"]["number"] for message in islice(stream, count)]


def test_patches_keep_each_listener_in_step_through_a_ruling(game, second_node):
    with game.stream() as gm, game.on(second_node).stream("ana") as ana:
        states = {"gm": next(gm)["data"], "ana": next(ana)["data"]}
        game.hero()
        game.play("chronicle.add_enemy", id="ogre", name="Ogre", hp=24, armour=1, damage=9)
        blow = game.play("chronicle.take_damage", character="mira", amount=14)["number"]
        game.play("undo", acts=[blow])

        for by, stream in (("gm", gm), ("ana", ana)):
            for message in islice(stream, 4):
                states[by] = jsonpatch.apply_patch(states[by], message["data"]["patch"])
            assert states[by] == game.state(by)
    assert states["gm"] != states["ana"]


def test_the_first_state_shows_a_prompt_that_is_already_open(game):
    game.hero()
    game.play("chronicle.hit", character="mira", damage=6)

    with game.stream("ana") as stream:
        first = next(stream)

    assert (first["event"], [prompt["kind"] for prompt in first["data"]["prompts"]]) == ("state", ["defend"])


def test_resuming_while_play_goes_on_gives_each_act_once_in_order(game, second_node):
    seen, last = [], {}
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(lambda: [game.play("note", text=str(n)) for n in range(60)])
        for node in (game.service, second_node) * 3:
            with game.on(node).stream("ana", last, after=3) as stream:
                messages = list(islice(stream, 10))
            seen += [message["data"]["number"] for message in messages]
            last = {"Last-Event-ID": messages[-1]["id"]}
        playing.result()

    assert seen == list(range(4, 64))


@pytest.mark.parametrize("cursor", ["2-000000000000-00000000", "999", "nonsense"])
def test_a_cursor_that_does_not_fit_gets_a_fresh_state(game, cursor):
    with game.stream(headers={"Last-Event-ID": cursor}) as stream:
        first = next(stream)

    assert (first["event"], first["data"]["at"]) == ("state", 3)


def test_a_change_of_role_brings_a_fresh_state(game):
    game.play("chronicle.add_enemy", id="ogre", name="Ogre", hp=24, armour=1, damage=9)
    with game.stream("ana") as stream:
        as_player = next(stream)
        ok(game.request("PATCH", "/members/ana", json={"role": "gm"}))
        as_gm, act = islice(stream, 2)

    assert jsonpatch.apply_patch(as_gm["data"], act["data"]["patch"]) == game.state()
    with game.stream("ana", {"Last-Event-ID": as_player["id"]}) as stream:
        assert next(stream)["event"] == "state"


def test_only_its_author_sees_an_idempotency_key(game):
    game.seat("gus", "gm")
    with game.stream("gm") as gm, game.stream("gus") as gus:
        next(gm), next(gus)
        game.play("note", "gm", {"Idempotency-Key": "mine"}, text="x")

        assert [next(stream)["data"].get("idempotency_key") for stream in (gm, gus)] == ["mine", None]


def test_text_cannot_forge_a_message(game):
    text = 'a\n\nevent: state\r\ndata: {"at": 0}\n\n\u2028\x85b'
    game.play("note", text=text)

    with game.stream(after=3) as stream:
        assert next(stream)["data"]["command"]["text"] == text


def test_without_redis_another_node_s_acts_still_arrive_and_a_stop_ends_the_stream(game):
    with Service(game.service.database_url) as alone, game.on(alone).stream(after=3) as stream:
        game.play("note", text="x")
        assert numbers(stream, 1) == [4]

        alone.stop()

        assert (list(stream), alone.process.returncode) == ([], 0)
        assert '"error"' not in alone.output


def test_a_stream_that_resumes_at_the_head_sends_a_first_byte_before_any_act(game):
    headers = {"Authorization": f"Bearer {game.tokens['ana']}"}
    path = f"/v1/games/{game.id}/stream?after=3"

    with game.service.http.stream("GET", path, headers=headers, timeout=PING_SECONDS - 1) as answer:
        assert next(answer.iter_raw()) == b": ping\n\n"
