"""The package as it is installed, away from the checkout, with the example ruleset installed beside it."""

import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from playwright.async_api import expect

from service.rules.registry import RULESET_IDS
from tests.support import service as support
from tests.support.browser import Visits, button, pick_command, sheet
from tests.support.service import Service, chronicler, ok

ROOT = Path(__file__).parents[2]
REPORTS = ("dice", "outcomes", "resources", "debts", "fights", "magic", "sessions", "rulings", "events")


@pytest.fixture(scope="module")
def service(tmp_path_factory, postgres):
    """A server in a fresh environment. It borrows this one's libraries, so that nothing is downloaded."""
    folder = tmp_path_factory.mktemp("wheel")
    fresh = folder / "environment"
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", fresh], check=True)
    (next(fresh.glob("lib/*/site-packages")) / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    install = [sys.executable, "-m", "uv", "pip", "install", "--python", fresh / "bin/python"]
    options = ["--offline", "--no-cache", "--no-deps", "--no-build-isolation"]
    subprocess.run([*install, *options, *folder.glob("*.whl"), ROOT / "docs/example-ruleset"], check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.delenv("PYTHONPATH", raising=False)
        patch.setattr(support, "CHRONICLER", str(fresh / "bin/chronicler"))
        where = "import api, chronicler_pig; print(api.__file__, chronicler_pig.__file__)"
        assert subprocess.check_output([fresh / "bin/python", "-c", where], text=True).count(str(fresh)) == 2
        with Service(postgres.create_database()) as node:
            yield node


@pytest.fixture
def game(service):
    game = service.new_game("pig")
    game.play("pig.join", "ana", id="mira", name="Mira")
    game.play("pig.roll", "ana", character="Mira", dice=[6])
    return game


def test_the_wheel_plays_a_sample_game_of_each_ruleset_that_has_a_bot(service, tmp_path):
    done = chronicler("demo", "--data-dir", tmp_path, database_url=service.database_url)

    assert done.stdout.count("#token=") == len(RULESET_IDS)
    assert "  Pig " not in done.stdout


def test_the_example_is_played_undone_exported_and_verified(service, game, tmp_path):
    mistake = game.play("pig.roll", "ana", character="Mira", dice=[4])
    game.play("pig.bank", "ana", character="Mira")
    game.play("pig.roll", "ana", character="Mira")
    game.play("undo", acts=[mistake["number"]])
    game.play("rotate_seeds")
    (tmp_path / "export").write_bytes(export := game.request("GET", "/export").content)

    assert game.get("/state/sheets/Mira")["score"] == 6
    chronicler("verify", tmp_path / "export")
    copy = ok(service.request("POST", "/v1/imports", service.key, content=export))
    assert ok(service.request("GET", f"/v1/games/{copy['id']}/state/sheets", copy["token"])) == game.state()["sheets"]


def test_the_routes_answer_for_all_that_the_example_leaves_out(service, game):
    parts = ("/state/debts", "/state/combat", "/state/prompts", "/content")

    assert [game.get(part, "ben") for part in parts] == [[], None, [], {}]
    assert {game.request("GET", f"/analytics/{report}").status_code for report in REPORTS} == {200}
    assert ok(service.http.get("/v1/rulesets/pig"))["version"] == 2
    assert "PigState" in ok(service.http.get("/openapi.json"))["components"]["schemas"]


async def test_the_example_is_played_in_the_console(browser, service, game):
    visits = Visits(browser, service)
    try:
        page = await visits.game(game, "ana")
        await expect(sheet(page, "Mira")).to_contain_text("Pot6")
        await expect(page.get_by_role("heading", name="The table")).to_have_count(0)

        await button(await pick_command(page, "Bank"), "Bank").click()

        await expect(page.locator(".acts")).to_contain_text("Mira banks 6 points.")
        await expect(sheet(page, "Mira")).to_contain_text("Score6")
    finally:
        await visits.close()
    assert visits.faults == []
