"""Writes a release's API, names and stored data, once: `python -m tests.compatibility.freeze v1.2`."""

import gzip
import json
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

from api.routes.reference import encoded_document
from service.postgres.postgres import find_program
from service.rules.registry import RULESET_IDS
from tests.compatibility.every_act import (
    bot_game_of_every_kind,
    kinds_in,
    kinds_of,
    play_what_every_table_has,
    play_what_needs_version_2,
)
from tests.compatibility.names import public_names
from tests.support.exports import export_of, file_of, imported
from tests.support.servers import Postgres, free_port
from tests.support.service import Game, Service, chronicler, ok


def pack(path, content):
    path.write_bytes(gzip.compress(content, mtime=0))


def record_game(service, ruleset, folder):
    game = imported(service, file_of(export_of(bot_game_of_every_kind(ruleset))))
    play_what_every_table_has(game)
    earlier = record_export(game, folder / f"{ruleset}.version-1.ndjson.gz", version=1)
    play_what_needs_version_2(game)
    game.play("note", "ana", {"Idempotency-Key": "frozen"}, text="Sent twice")
    latest = record_export(game, folder / f"{ruleset}.ndjson.gz", version=2)
    # These fill the read models and a search index, so that the database holds them too.
    assert game.get("/analytics/dice")["rows"]
    assert game.get("/acts", q="weir")["acts"]
    return {"id": game.id, "tokens": game.tokens, **latest, "version-1": earlier}


def record_export(game, path, version):
    """Gives what each kind of viewer is shown of the game, at three points."""
    export = game.request("GET", "/export").content
    header = json.loads(export.partition(b"\n")[0])
    assert header["version"] == version
    pack(path, export)
    head = header["acts"]
    readings = [
        {"at": at, "history": history, "as": viewer}
        for at in (head // 3, head // 3 * 2, head)
        for history in ("played", "corrected")
        for viewer in ("gm", "ana", "spectator")
    ]
    states = [{"query": query, "state": game.state(**query)} for query in readings]
    return {"head": head, "hash": header["hash"], "states": states}


def record_fork(game, folder):
    """A fork with all that is kept beside a log. Nobody plays on in it, so its webhook never has anything to send."""
    service = game.service
    issued = ok(game.request("POST", "/forks", json={"name": "A fork", "external_id": "channel-1"}))
    fork, path = Game(service, issued["id"], {"gm": issued["token"]}), f"/v1/games/{issued['id']}"
    fork.tokens["ana"] = ok(fork.request("POST", "/members/ana/token"))["token"]
    ok(fork.request("PUT", "/data/ana.token", "ana", json={"value": {"x": 3, "y": 4.5}}))
    ok(fork.request("PUT", "/data/map", json={"value": ["trap"], "visibility": "gm"}))
    ok(fork.request("POST", "/invites", headers={"Idempotency-Key": "invite"}, json={"name": "Fen"}))
    share = ok(fork.request("POST", "/shares"))["token"]
    webhook = {"url": f"http://127.0.0.1:{free_port()}/acts", "game": fork.id}
    ok(service.request("POST", "/v1/webhooks", service.key, json=webhook))
    pack(folder / "player.ndjson.gz", fork.request("GET", "/export", "ana").content)

    reads = [(f"{path}{part}", fork.tokens["gm"]) for part in ("", "/data", "/shares", "/members", "/sessions")]
    reads += [(f"{path}/data", fork.tokens["ana"]), (f"{path}/state", share)]
    reads += [("/v1/webhooks", service.key), ("/.well-known/jwks.json", None)]
    answers = [{"path": path, "secret": key, "answer": ok(service.request("GET", path, key))} for path, key in reads]
    beside = {"reads": answers, "receipt": fork.get("/receipt", "ana")["receipt"], "keys": answers[-1]["answer"]}
    pack(folder / "beside.json.gz", json.dumps(beside).encode())
    return fork


def in_lines(value, depth):
    """One member on a line, to this depth: small, and a diff between releases still shows what changed."""
    if not isinstance(value, dict) or depth == 0:
        return json.dumps(value, separators=(",", ":"))
    members = (f"{json.dumps(key)}:{in_lines(one, depth - 1)}" for key, one in value.items())
    return "{\n" + ",\n".join(members) + "\n}"


def api_document():
    document = json.loads(encoded_document())
    for schema in document["components"]["schemas"].values():
        schema.pop("examples", None)
    return document


def freeze(folder):
    if not (installed := metadata.version("chronicler")).startswith(f"{folder.name.removeprefix('v')}."):
        sys.exit(f"The version that is installed is {installed}. Set it in pyproject.toml, and run `make test`.")
    folder.mkdir(exist_ok=True)
    if (folder / "expected.json.gz").exists():
        sys.exit(f"{folder.name} is frozen already.")
    (folder / "openapi.json").write_text(in_lines(api_document(), 3) + "\n")
    (folder / "names.json").write_text(in_lines(public_names(), 1) + "\n")
    with Postgres() as postgres, Service(url := postgres.create_database(), webhook_allow="127.0.0.1") as service:
        expected = {ruleset: record_game(service, ruleset, folder) for ruleset in RULESET_IDS}
        games = [Game(service, one["id"], one["tokens"]) for one in expected.values()]
        games.append(record_fork(games[-1], folder))
        missing = set().union(*map(kinds_of, RULESET_IDS)).difference(*(kinds_in(game.acts()) for game in games))
        assert not missing, f"Play these in every_act.py: {', '.join(sorted(missing))}"
        chronicler("backup", folder / "backup.bin", database_url=url)
        dump = subprocess.check_output([find_program("pg_dump"), "--no-owner", "--no-privileges", url], text=True)
    # Without the lines that only the psql of one release understands.
    dump = re.sub(r"(?m)^(\\(un)?restrict .*|SET transaction_timeout .*)\n", "", dump)
    pack(folder / "database.sql.gz", dump.encode())
    pack(folder / "expected.json.gz", json.dumps(expected).encode())


if __name__ == "__main__":
    freeze(Path(__file__).parent / sys.argv[1])
