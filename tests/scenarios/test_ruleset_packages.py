"""A server with packages that are at fault, and then without a package whose games it holds."""

import shutil

from tests.support.refusals import ROOT
from tests.support.service import Service, chronicler, ok, problem

EXAMPLE = ROOT / "docs/example-ruleset/chronicler_pig.py"


def install(folder, **modules):
    """As pip would leave it: each module names its `RULESET` in an entry point."""
    (about := folder / "games-1.0.dist-info").mkdir(parents=True)
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: games\nVersion: 1.0\n")
    points = "".join(f"{name} = {name}:RULESET\n" for name in modules)
    (about / "entry_points.txt").write_text(f"[chronicler.rulesets]\n{points}")
    for name, source in modules.items():
        (folder / f"{name}.py").write_text(source)


def test_a_bad_or_missing_package_spoils_only_its_own_games(postgres, tmp_path, monkeypatch):
    pig, database = EXAMPLE.read_text(), postgres.create_database()
    # Its `Created` would be the schema GameCreated, which every game already has.
    clashing = pig.replace('"pig', '"game').replace("game.joined", "game.created")
    install(tmp_path / "site", pig=pig, pig_again=pig, crashing="1 / 0", clashing=clashing)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    with Service(database) as node:
        kept, lost = node.new_game(), node.new_game("pig")
        lost.play("pig.join", "ana", id="mira", name="Mira")
        lost.play("pig.roll", "ana", character="mira")
        state, export = lost.state(), lost.request("GET", "/export").content

        listed = [one["id"] for one in ok(node.http.get("/v1/rulesets"))["rulesets"]]
        assert (listed.count("pig"), listed.count("game")) == (1, 0)
        assert "PigPlayer" in ok(node.http.get("/openapi.json"))["components"]["schemas"]
        assert node.output.count("ruleset_skipped") == 3
        assert all(why in node.output for why in ("ZeroDivisionError", "is taken", "GameCreated"))

    shutil.move(tmp_path / "site", tmp_path / "away")
    chronicler("backup", tmp_path / "backup", database_url=database)
    assert lost.id in chronicler("restore", "--replace", tmp_path / "backup", database_url=database).stderr
    assert lost.id in chronicler("rebuild", database_url=database).stderr
    with Service(database) as node:
        assert problem(lost.on(node).request("GET", "/state"), 503) == "missing_ruleset"
        assert problem(lost.on(node).attempt("note", text="Hello?"), 503) == "missing_ruleset"
        kept.on(node).play("note", text="Still here.")
        assert len(ok(node.request("GET", "/v1/games", node.key))["games"]) == 2
        for report in ("outcomes", "events"):
            assert node.request("GET", f"/v1/analytics/{report}", node.key).status_code == 200
        assert problem(node.request("POST", "/v1/games", node.key, json={"ruleset": "pig", "name": "A"}), 422)
        assert problem(node.request("POST", "/v1/imports", node.key, content=export), 422)
        assert problem(node.http.get("/v1/rulesets/pig"), 404) == "unknown_ruleset"

    shutil.move(tmp_path / "away", tmp_path / "site")
    with Service(database) as node:
        assert lost.on(node).state() == state
