"""Once an erasure is answered, no node and no table has the words."""

import json
import subprocess

import asyncpg
import pytest

from service.postgres.postgres import find_program
from tests.api.routes.test_transfer import forked
from tests.service.audit.test_rules import run as verify
from tests.support.applications import sql, tables_holding
from tests.support.exports import imported, verified
from tests.support.frozen import frozen_export, frozen_json, unpacked
from tests.support.service import MIRA, Game, Service, chronicler, problem

ROLL = {"type": "chronicle.roll", "character": "mira", "stat": "wits", "accept": True}


def outputs(game):
    paths = ("/state", "/acts", "/acts?history=corrected", "/acts?q=rolls", "/export", "/replay", "/analytics/fights")
    return "".join(game.request("GET", path).text for path in paths)


def test_the_words_leave_both_nodes_their_streams_and_every_table(game, second_node):
    mark, there = f"Elm{game.id[-8:]}", game.on(second_node)
    hero = game.hero(name=f"{mark} Mira", traits=[mark, "Quick", "Quiet"])["number"]
    enemy = game.play("chronicle.add_enemy", id="foe", bestiary="cutthroat", name=f"{mark} Foe")["number"]
    game.play("reveal", act=game.play(**ROLL, traits=[mark], visibility="blind")["number"])
    game.play(**ROLL, traits=[mark], visibility="blind")
    game.play(
        "amend", act=game.play(**ROLL, traits=[mark])["number"], command=ROLL | {"stat": "will", "traits": [mark]}
    )
    game.play("chronicle.start_fight")
    game.play("chronicle.take_damage", character="foe", amount=1)
    assert mark in outputs(there)
    assert {"acts", "snapshots"} <= tables_holding(game.service, mark)
    hashes = [act["hash"] for act in game.acts()]

    with there.stream("ben") as stream:
        assert mark in str(next(stream))
        for act in (enemy, hero):
            erasing = game.play("erase_text", act=act)
            told, fresh = next(stream), next(stream)
            assert (told["data"]["hash"], fresh["event"]) == (erasing["hash"], "state")
        assert fresh["data"] == game.state("ben")

    assert mark not in outputs(there) + outputs(game)
    assert tables_holding(game.service, mark) == set()
    assert [act["hash"] for act in there.acts()][:-2] == hashes
    there.play("note", text="Play goes on")


def test_a_retry_gives_the_scrubbed_act_and_an_erasure_is_retried_like_any_other(game):
    key, other = {"Idempotency-Key": "note"}, {"Idempotency-Key": "erasure"}
    note = game.play("note", "ana", key, text="12 Elm Street")
    erasing = game.play("erase_text", "ana", other, act=note["number"])

    retried = game.play("note", "ana", key, text="12 Elm Street")

    assert (retried["hash"], retried["command"]["text"]) == (note["hash"], "[erased]")
    assert game.play("erase_text", "ana", other, act=note["number"])["hash"] == erasing["hash"]
    assert problem(game.attempt("erase_text", act=note["number"]), 409) == "cannot_erase"
    assert problem(game.attempt("undo", acts=[erasing["number"]]), 409) == "permanent_act"
    query = "SELECT fingerprint FROM acts WHERE game = $1 AND number = $2"
    assert sql(game.service, query, game.id, note["number"]) == [(None,)]


def test_an_act_that_looked_the_name_up_loses_its_fingerprint_and_is_still_retried(game):
    hero = game.hero(name="Elm Street")["number"]
    game.hero(id="oren", name="Oren")
    names = ("elm street", "Oren")
    blows = [{"headers": {"Idempotency-Key": name}, "character": name, "amount": 1} for name in names]
    hers, his = (game.play("chronicle.take_damage", **blow) for blow in blows)

    erasing = game.play("erase_text", act=hero)

    assert [scrub["act"] for scrub in erasing["events"][0]["scrubbed"]] == [hero]
    query = "SELECT number FROM acts WHERE game = $1 AND number > $2 AND fingerprint IS NOT NULL"
    assert sql(game.service, query, game.id, hero) == [(his["number"],)]
    assert [game.play("chronicle.take_damage", **blow)["hash"] for blow in blows] == [hers["hash"], his["hash"]]
    drop = "UPDATE acts SET fingerprint = NULL{} WHERE game = $1 AND number = $2"
    with pytest.raises(asyncpg.RestrictViolationError):
        sql(game.service, drop.format(", open = open || salt"), game.id, his["number"])
    game.play("note", text="Play goes on")
    with pytest.raises(asyncpg.RestrictViolationError):
        sql(game.service, drop.format(""), game.id, his["number"])


def test_search_finds_no_erased_word_on_either_node(game, second_node):
    hero = game.hero(name="Elmstreet")["number"]
    game.play("amend", act=game.play(**ROLL)["number"], command=ROLL | {"stat": "will"})
    searches = [
        (node, by, history)
        for node in (game, game.on(second_node))
        for by in ("gm", "ben")
        for history in ("played", "corrected")
    ]

    def found(word):
        return [[act["number"] for act in node.acts(by, q=word, history=history)] for node, by, history in searches]

    assert all(numbers[:2] == [hero, hero + 1] for numbers in found("Elmstreet"))

    game.play("erase_text", act=hero)

    assert found("Elmstreet") == [[]] * len(searches)
    assert all(numbers[:2] == [hero, hero + 1] for numbers in found("erased"))
    assert tables_holding(game.service, "elmstreet") == set()


def test_a_fork_at_any_act_and_an_import_keep_the_erasure_and_verify(game):
    hero = game.hero()["number"]
    game.play(**ROLL, traits=MIRA["traits"][:1], visibility="blind")
    game.play("erase_text", act=hero, reason="Elm")
    game.play("erase_text", act=game.state()["at"])
    copies = [forked(game, at=at) for at in range(hero, hero + 4)]

    for copy in (*copies, imported(game.service, copies[1].request("GET", "/export").content)):
        for view in ({}, {"as": "spectator"}):
            file = copy.request("GET", "/export", params=view).content
            assert hero in verified(file).scrubs.vouched_by
            assert b"Mira" not in file
            assert b"Elm" not in file
        assert verify(copy.request("GET", "/export").content, "--rules").exit_code == 0
    assert verified(forked(game, at=hero - 1).request("GET", "/export").content).header.version == 1


@pytest.mark.parametrize(
    "change", ["open = open || salt", "hash = salt", "member = 'ben'", "kept_digest = salt", "fingerprint = salt"]
)
def test_postgres_refuses_every_other_change_even_just_after_an_erasure(game, change):
    note = game.play("note", text="Words")["number"]
    game.play("erase_text", act=note)

    for number in (note - 1, note):
        with pytest.raises(asyncpg.RestrictViolationError):
            sql(game.service, f"UPDATE acts SET {change} WHERE game = $1 AND number = $2", game.id, number)


def test_the_first_releases_database_is_erased_too_and_a_restore_keeps_erasures_and_receipts(postgres, tmp_path):
    url, expected = postgres.create_database(), frozen_json("v1", "expected")["chronicle"]
    load = [find_program("psql"), "--no-psqlrc", "--quiet", "--set", "ON_ERROR_STOP=1", url]
    subprocess.run(load, input=unpacked("v1", "database.sql"), capture_output=True, check=True)
    lines = map(json.loads, frozen_export("chronicle").splitlines()[1:])
    hero = next(line for line in lines if "concept" in line["command"])
    words = hero["command"]["concept"].encode()

    with Service(url) as service:
        game = Game(service, expected["id"], expected["tokens"])
        game.play("erase_text", act=hero["number"])
        receipt, keys = game.get("/receipt")["receipt"], service.request("GET", "/.well-known/jwks.json").content
        chronicler("backup", tmp_path / "backup", database_url=url)
        chronicler("restore", tmp_path / "backup", "--replace", database_url=url)

        assert service.request("GET", "/.well-known/jwks.json").content == keys
        exports = [game.request("GET", "/export", params=view).content for view in ({}, {"as": "spectator"})]

    dump = subprocess.run([find_program("pg_dump"), url], capture_output=True, check=True).stdout
    assert words.hex().encode() in unpacked("v1", "database.sql")
    assert [form for form in (words, words.hex().encode()) if form in b"".join([dump, *exports])] == []
    (tmp_path / "keys").write_bytes(keys)
    for export, options in zip(exports, (["--rules"], []), strict=True):
        result = verify(export, "--receipt", receipt, "--keys", str(tmp_path / "keys"), *options)
        assert (result.exit_code, "Scrubbed:" in result.output) == (0, True), result.output
