"""Forks, exports, imports and transcripts, over HTTP and from the command line."""

import asyncio
import io
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import asyncpg
import pytest
from click.testing import CliRunner

from api.cli.verify import verify
from service.rules.registry import RULESET_IDS
from tests.service.audit import second_verifier
from tests.support.exports import eventful_game, export_of, file_of, imported, verified
from tests.support.service import Game, Service, chronicler, ok, problem

FIRST_ROLLS = {
    "chronicle": {"type": "chronicle.roll", "character": "mira", "stat": "agility", "accept": True},
    "valoria": {"type": "valoria.roll", "character": "mira", "attribute": "body"},
    "chronicles_rpg": {"type": "chronicles_rpg.roll", "character": "mira", "talent": "force", "accept": True},
    "freeform": {"type": "freeform.roll", "character": "mira", "expression": "7d6"},
}


def forked(game, by="gm", headers=None, **body):
    issued = ok(game.request("POST", "/forks", by, json=body, headers=headers))
    return Game(game.service, issued["id"], {"gm": issued["token"]})


def sql(service, query, *arguments):
    async def fetch():
        connection = await asyncpg.connect(service.database_url)
        try:
            return [tuple(row) for row in await connection.fetch(query, *arguments)]
        finally:
            await connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, fetch()).result()


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_an_export_loses_nothing(service, second_node, ruleset):
    """The same state, log, dice and rulings, for every viewer, and rulings go on working across the import."""
    offline = eventful_game(ruleset)
    game = imported(service, file_of(export_of(offline)))
    assert game.state(at=offline.head) == offline.state()
    rewind = game.play("rewind", to=offline.head - 25)["number"]
    file = game.request("GET", "/export").content

    copy = imported(second_node, file)

    for params in ({}, {"as": "ana", "history": "corrected"}, {"as": "spectator"}):
        assert copy.lines("/replay", to=rewind, **params) == game.lines("/replay", **params)
    assert copy.request("GET", "/export").content.splitlines()[1:-1] == file.splitlines()[1:]
    assert copy.get("/analytics/dice") == game.get("/analytics/dice")
    assert second_verifier.verify(file) == verified(file).dice.checked > 30
    copy.play("redo", ruling=rewind, cascade=True)
    assert copy.state() == offline.state() | {"at": rewind + 2, "seed": rewind + 1}


@pytest.fixture(scope="module")
def restartable(service):
    with Service(service.database_url) as node:
        yield node


def test_games_forks_imports_and_restarts_share_no_dice(restartable):
    def ready(ruleset):
        game = restartable.new_game(ruleset)
        if ruleset == "chronicle":
            game.hero()
        elif ruleset == "valoria":
            game.play("valoria.create_character", id="mira", name="Mira", attributes={"body": 3, "mind": 2}, skills={})
        elif ruleset == "freeform":
            game.play("freeform.create_character", id="mira", name="Mira", owner="ana")
        else:
            game.play("chronicles_rpg.create_character", id="mira", name="Mira", owner="ana")
            game.play("chronicles_rpg.buy_die", character="mira", talent="force")
        game.play("undo", acts=[game.play("note", text="Oops")["number"]])
        return game

    def dice(game, ruleset):
        faces = []
        while len(faces) < 14:
            roll = game.play(**FIRST_ROLLS[ruleset])
            faces += [face for draw in roll["draws"] for face in draw["faces"]]
            game.play("undo", acts=[roll["number"]])
        return tuple(faces[:14])

    rolled, originals = [], {}
    for ruleset in RULESET_IDS:
        game, twin = ready(ruleset), ready(ruleset)
        copies = [forked(game), forked(game), imported(restartable, game.request("GET", "/export").content)]
        # So that all of them roll at the same act numbers.
        for one in (game, twin):
            one.play("note", text="Ready")
        originals[ruleset] = game
        rolled += [dice(one, ruleset) for one in (game, twin, *copies)]
    restartable.stop()
    restartable.start()
    for ruleset, game in originals.items():
        rolled += [dice(game, ruleset), dice(forked(game, at=game.state()["at"] // 2 + 4), ruleset)]

    assert len(set(rolled)) == len(rolled) == 7 * len(RULESET_IDS)


def test_a_fork_has_the_past_as_it_was_played_and_a_future_of_its_own(service, game):
    game.hero()
    roll = game.play(**FIRST_ROLLS["chronicle"], headers={"Idempotency-Key": "k"})
    game.play("undo", acts=[roll["number"]])
    game.seat("cai")

    fork = forked(game, at=roll["number"], name="What if")

    *inherited, own = fork.acts()
    assert [act["hash"] for act in inherited] == [act["hash"] for act in game.acts()[: roll["number"]]]
    assert "status" not in inherited[-1]
    assert (own["command"], own["member"], own["events"][-1]["retired"]) == ({"type": "fork"}, "gm", None)
    assert fork.play(**FIRST_ROLLS["chronicle"], headers={"Idempotency-Key": "k"})["number"] == own["number"] + 1
    assert fork.get()["name"] == "What if"
    header = fork.lines("/export")[0]
    assert [person["name"] for person in header["people"]] == ["Ana", "Ben", "GM"]
    assert problem(Game(service, fork.id, game.tokens).request("GET", "/state", "ana"), 404) == "unknown_game"
    assert sql(service, "SELECT inherited FROM games WHERE id = $1", fork.id) == [(roll["number"],)]

    fork.play("rotate_seeds")
    ok(service.request("DELETE", f"/v1/games/{game.id}", service.key))
    dice = verified(fork.request("GET", "/export").content).dice
    assert dice.checked == dice.unrevealed == len(roll["draws"][0]["faces"])


def test_only_a_gm_forks_and_the_token_is_a_gms_at_the_act_forked(game):
    game.seat("co", "gm")

    assert problem(game.request("POST", "/forks", "ana"), 403) == "gm_only"
    assert problem(game.request("POST", "/forks", json={"at": 99}), 409) == "no_such_act"
    assert problem(game.request("POST", "/forks", json={"at": 0}), 422) == "invalid_field"
    tokens = [forked(game, "co", at=at).tokens["gm"] for at in (4, 1)]
    assert [ok(game.service.request("GET", "/v1/me", token))["member"] for token in tokens] == ["co", "gm"]


def test_a_retried_fork_or_import_makes_one_game(service, game):
    retry, file = {"Idempotency-Key": game.id}, game.request("GET", "/export").content
    fork, copy = forked(game, headers=retry), imported(service, file, retry)
    game.play("note", text="Meanwhile")

    assert forked(game, headers=retry).get() == fork.get()
    assert imported(service, file, retry).get() == copy.get()
    assert problem(game.request("POST", "/forks", json={"at": 1}, headers=retry), 422) == "idempotency_key_reused"


def test_a_header_has_the_external_ids_that_its_reader_may_see_and_an_import_keeps_them(service):
    game = service.new_game(players=(), external_id="channel-7")
    game.seat("ana", external_id="u1")
    game.seat("ben", external_id="u2")

    def known(by, **params):
        return [person["external_id"] for person in game.lines("/export", by, **params)[0]["people"]]

    assert (known("gm"), known("ana")) == (["u1", "u2", None], ["u1", None, None])
    assert known("gm", **{"as": "spectator"}) == [None, None, None]
    file = game.request("GET", "/export").content
    copy = imported(service, file)
    assert copy.get("/members") == game.get("/members")
    assert copy.get()["external_id"] is None
    assert imported(service, file.replace(b"channel-7", b"channel-8")).get()["external_id"] == "channel-8"


def test_slow_uploads_hold_no_connection(service, game):
    file = game.request("GET", "/export").content
    head = f"POST /v1/imports HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {service.key}\r\n"
    with ExitStack() as stack:
        uploads = [stack.enter_context(socket.create_connection(("127.0.0.1", service.port))) for _ in range(12)]
        for upload in uploads:
            upload.sendall(f"{head}Content-Length: {len(file)}\r\n\r\n".encode() + file[:-50])

        game.play("note", text="Play goes on")
        assert imported(service, file).state()["at"] == 4
        uploads[0].sendall(file[-50:])
        assert uploads[0].recv(12) == b"HTTP/1.1 201"


def test_a_transcript_is_asked_for_by_accept_or_format_and_is_corrected_by_default(game):
    game.play("note", text="Before")
    game.play("start_session", title="Low tide")
    game.play("undo", acts=[game.play("note", "ana", text="A slip")["number"]])
    game.play("note", text="A trap", visibility="blind")

    answer = game.request("GET", "/replay", headers={"Accept": "text/markdown"})
    params = {"format": "markdown", "history": "played", "session": 1, "as": "spectator"}
    public = game.request("GET", "/replay", params=params).text

    assert answer.headers["content-type"] == "text/markdown; charset=utf-8"
    assert [words in answer.text for words in ("Before", "A slip", "A trap")] == [True, False, True]
    assert [words in public for words in ("Before", "**Ana**: ~~A slip~~", "A trap")] == [False, True, False]


def test_the_command_line_moves_a_game_to_a_new_database(service, postgres, game, tmp_path):
    game.hero()
    file, elsewhere = tmp_path / "game.ndjson", postgres.create_database()

    chronicler("export", game.id, file, database_url=service.database_url)
    done = chronicler("import", file, database_url=elsewhere)

    assert file.read_bytes().splitlines()[1:] == game.request("GET", "/export").content.splitlines()[1:]
    assert [line.split(":")[0] for line in done.stdout.splitlines()] == ["API key", "Game", "GM token"]
    assert list(tmp_path.iterdir()) == [file]


def test_verify_says_what_it_checked_or_names_the_first_bad_act(game):
    game.hero()
    roll = game.play(**FIRST_ROLLS["chronicle"])
    file = game.request("GET", "/export", "ben").content

    def run(content, *options):
        result = CliRunner().invoke(verify, ["-", *options], input=io.BufferedReader(io.BytesIO(content)))
        return result.exit_code, result.output

    code, report = run(file, "--noted", roll["hash"])
    assert code == 0
    assert "unchanged up to act 5" in report
    assert f"{len(roll['draws'][0]['faces'])} dice whose seed was still live" in report
    assert run(file, "--noted", "0" * 64)[0] == 1
    assert run(file.replace(b'"name":"Mira"', b'"name":"Mora"')) == (
        1,
        "FAILED. Line 5, act 4: The line's `command` is not what was hashed.\n",
    )
