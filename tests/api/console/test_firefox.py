"""The way in, a roll and a ruling in Firefox. Playwright drives only a build of its own, so `firefox.js` does it."""

import json
import subprocess
from pathlib import Path

from tests.support.browser import program

HERE = Path(__file__).parent


def test_a_roll_is_played_and_undone_in_firefox(service, game):
    firefox, node = program("firefox", "firefox-esr"), program("node")
    if not (HERE / "node_modules").exists():
        subprocess.run([program("npm"), "ci", "--ignore-scripts"], cwd=HERE, check=True)
    ruling = game.hero()["number"] + 2

    link = f"{service.url}/#token={game.tokens['gm']}"
    done = subprocess.run([node, HERE / "firefox.js", firefox, link], capture_output=True, text=True)

    assert done.returncode == 0, done.stderr
    shown = {"pool": "6 dice", "dice": 6, "status": f" Undone by GM in act {ruling}", "faults": []}
    assert json.loads(done.stdout) == shown
