"""Writes a format version's API and stored data, once: `python -m tests.compatibility.freeze v2`."""

import gzip
import json
import re
import subprocess
import sys
from pathlib import Path

from api.routes.reference import encoded_document
from service.postgres.postgres import find_program
from service.rules.registry import RULESET_IDS
from tests.support.exports import eventful_game, export_of, file_of, imported
from tests.support.servers import Postgres
from tests.support.service import Service, chronicler, ok

ACTS = 900


def record(service, ruleset, folder):
    """A bot's game with rulings, a few acts of its own, and what each kind of viewer is shown of it."""
    game = imported(service, file_of(export_of(eventful_game(ruleset, seed=1, acts=ACTS))))
    game.tokens["ana"] = ok(game.request("POST", "/members/ana/token"))["token"]
    keyed = game.play("note", "ana", {"Idempotency-Key": "frozen"}, text="Sent twice")
    head = keyed["number"]
    readings = [
        {"at": at, "history": history, "as": viewer}
        for at in (head // 3, head // 3 * 2, head)
        for history in ("played", "corrected")
        for viewer in ("gm", "ana", "spectator")
    ]
    assert game.get("/analytics/dice")["rows"]
    (folder / f"{ruleset}.ndjson.gz").write_bytes(gzip.compress(game.request("GET", "/export").content, mtime=0))
    return {
        "id": game.id,
        "tokens": game.tokens,
        "head": head,
        "hash": keyed["hash"],
        "states": [{"query": query, "state": game.state(**query)} for query in readings],
    }


def api_document():
    """One schema or path on a line: small, and a diff between versions still shows what changed."""

    def written(value, depth):
        if not isinstance(value, dict) or depth == 0:
            return json.dumps(value, separators=(",", ":"))
        members = (f"{json.dumps(key)}:{written(one, depth - 1)}" for key, one in value.items())
        return "{\n" + ",\n".join(members) + "\n}"

    document = json.loads(encoded_document())
    for schema in document["components"]["schemas"].values():
        schema.pop("examples", None)
    return written(document, 3) + "\n"


def freeze(folder):
    folder.mkdir(exist_ok=True)
    if (folder / "expected.json.gz").exists():
        sys.exit(f"{folder.name} is frozen already.")
    (folder / "openapi.json").write_text(api_document())
    with Postgres() as postgres, Service(url := postgres.create_database()) as service:
        expected = {ruleset: record(service, ruleset, folder) for ruleset in RULESET_IDS}
        chronicler("backup", folder / "backup.bin", database_url=url)
        dump = subprocess.check_output([find_program("pg_dump"), "--no-owner", "--no-privileges", url], text=True)
    # Without the lines that only the psql of one release understands.
    dump = re.sub(r"(?m)^(\\(un)?restrict .*|SET transaction_timeout .*)\n", "", dump)
    (folder / "database.sql.gz").write_bytes(gzip.compress(dump.encode(), mtime=0))
    (folder / "expected.json.gz").write_bytes(gzip.compress(json.dumps(expected).encode(), mtime=0))


if __name__ == "__main__":
    freeze(Path(__file__).parent / sys.argv[1])
