"""The log over HTTP: one act for one request, whoever else is writing."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

from service.postgres.postgres import find_program
from tests.support.service import ok, problem

ROLL = {"character": "mira", "stat": "wits"}


def together(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: call(), calls))


def test_an_answer_carries_its_words_and_what_is_now_open(game):
    game.hero()
    game.play("chronicle.edit_sheet", character="mira", luck=1)

    act = game.play("chronicle.roll", "ana", **ROLL, dice=[6, 1, 1, 1])

    assert (act["member"], act["via"], act["draws"][0]["source"]) == ("ana", "token", "entered")
    assert "Mira" in act["text"]
    (prompt,) = act["prompts"]
    assert (prompt["id"], prompt["members"]) == (f"{act['number']}.luck", ["ana"])
    answered = game.play("answer", "ana", prompt=prompt["id"], option="spend")
    assert (answered["command"]["type"], answered["prompts"]) == ("chronicle.spend_luck", [])


def test_writers_on_two_nodes_leave_no_gap_and_one_chain(game, second_node):
    def write(node, member):
        return lambda: [game.on(node).play("note", member, text=f"{member} {n}")["number"] for n in range(15)]

    numbers = together(*(write(node, by) for node in (game.service, second_node) for by in ("gm", "ana", "ben")))

    assert sorted(number for some in numbers for number in some) == list(range(4, 94))
    previous = bytes(32)
    for act in game.acts():
        previous = sha256(previous + bytes.fromhex(act["digest"])).digest()
        assert act["hash"] == previous.hex()


def test_two_tabs_with_one_key_roll_once(game, second_node):
    game.hero()

    def tab(node, key):
        return lambda: game.on(node).play("chronicle.roll", "ana", {"Idempotency-Key": key}, **ROLL)

    first, *others = together(tab(game.service, "k1"), tab(game.service, '"k1"'), tab(second_node, "k1"))

    assert others == [first, first]
    assert game.get()["head"] == first["number"]


def test_a_retry_gets_its_first_answer_even_where_the_rules_or_if_match_would_now_refuse(game):
    headers = {"Idempotency-Key": "start", "If-Match": '"3"'}
    first = game.play("start_session", headers=headers)
    game.play("note", text="Later")

    assert game.play("start_session", headers=headers) == first
    assert problem(game.attempt("note", headers=headers, text="Other"), 422) == "idempotency_key_reused"
    assert game.play("note", "ana", {"Idempotency-Key": "start"}, text="Mine")["number"] == 6


def test_a_retried_blind_roll_shows_its_player_no_dice(game):
    game.hero()
    answers = [game.play("chronicle.roll", "ana", {"Idempotency-Key": "b"}, **ROLL, visibility="blind") for _ in "12"]

    assert answers[0] == answers[1]
    assert (answers[0]["command"], answers[0]["events"], answers[0]["draws"]) == (None, [], [])
    assert len(game.get(f"/acts/{answers[0]['number']}")["draws"][0]["faces"]) == 4


def test_of_two_gms_who_saw_the_same_head_one_is_told_that_it_is_stale(game, second_node):
    game.hero()
    game.play("chronicle.add_enemy", id="ogre", name="Ogre", hp=24, armour=1, damage=9)
    game.play("chronicle.start_fight")
    game.play("chronicle.add_condition", character="mira", condition="bleeding")
    seen = {"If-Match": game.request("GET", "/state").headers["etag"]}

    answers = together(
        *(lambda n=n: game.on(n).attempt("chronicle.end_round", headers=seen) for n in (game.service, second_node))
    )

    assert sorted(answer.status_code for answer in answers) == [201, 412]
    state = game.state()
    assert (state["combat"]["round"], state["sheets"]["mira"]["hp"]) == (2, 13)


def test_a_node_never_refuses_or_answers_from_a_stale_state(game, second_node):
    other = game.on(second_node)
    other.state()
    game.hero()
    game.seat("cai")

    assert other.play("chronicle.roll", "ana", **ROLL)["number"] == 6
    game.play("note", text="x")
    assert other.state("cai")["at"] == 7


def test_a_refusal_writes_nothing(game):
    game.hero()
    game.seat("sam", "spectator")

    assert problem(game.attempt("chronicle.roll", "ben", **ROLL), 403) == "not_your_character"
    assert problem(game.attempt("note", "sam", text="x"), 403) == "spectator"
    assert problem(game.attempt("start_session", "ana"), 403) == "gm_only"
    assert problem(game.attempt("end_session"), 409) == "no_session"
    assert game.attempt("chronicle.roll", **ROLL, dice=[6]).json()["needed"] == 4
    assert game.get()["head"] == 5


def test_dice_are_entered_only_where_the_game_allows(service):
    game = service.new_game(settings={})
    game.hero()

    assert problem(game.attempt("chronicle.roll", **ROLL, dice=[6, 6, 6, 6]), 409) == "entered_dice_off"


def test_a_preview_gives_odds_and_no_dice(game):
    game.hero()

    preview = game.preview("chronicle.roll", "ana", **ROLL)

    assert (preview["pool"]["dice"], preview["odds"]["miss"]) == (4, pytest.approx(16 / 81))
    assert (preview["events"], preview["complete"], game.get()["head"]) == ([], False, 4)
    assert game.preview("rotate_seeds")["text"] == "The dice so far can then be checked."


def test_a_retried_creation_gives_the_same_game_and_a_further_token(service):
    def create(name):
        body = {"ruleset": "chronicle", "name": name}
        return service.request("POST", "/v1/games", service.key, {"Idempotency-Key": "one-game"}, json=body)

    first, second = ok(create("Thornwharf")), ok(create("Thornwharf"))

    assert first["id"] == second["id"]
    for issued in (first, second):
        assert ok(service.request("GET", f"/v1/games/{first['id']}", issued["token"]))["head"] == 1
    assert problem(create("Another"), 422) == "idempotency_key_reused"


@pytest.mark.parametrize("change", ["UPDATE acts SET open = '' WHERE", "DELETE FROM acts WHERE", "TRUNCATE acts --"])
def test_the_database_itself_refuses_to_change_an_act(game, change):
    command = [find_program("psql"), "--no-psqlrc", "-c", f"{change} game = '{game.id}'", game.service.database_url]

    done = subprocess.run(command, capture_output=True, text=True)

    assert "an act is never changed" in done.stderr
    assert len(game.acts()) == 3


def test_the_service_logs_no_secret(game):
    game.play("note", "ana", {"Idempotency-Key": "hush-key"}, text="hush-text", visibility="blind")
    game.request("GET", "/state", params={"hush-query": 1})

    output = game.service.output
    assert game.id in output
    assert not [secret for secret in ("hush", game.service.key, *game.tokens.values()) if secret in output]


def test_a_retried_seating_gives_a_further_token_and_seats_nobody_twice(game):
    def seat(**headers):
        return game.request("POST", "/members", headers=headers, json={"id": "cai"})

    assert problem(seat(**{"If-Match": "1"}), 412) == "stale_head"
    for answer in [seat(**{"Idempotency-Key": "cai"}) for _ in "12"]:
        game.tokens["cai"] = ok(answer)["token"]
        assert game.get(by="cai")["head"] == 4
