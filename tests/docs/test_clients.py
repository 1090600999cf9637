"""The code in docs/clients.md runs. A block that is marked with a file's name is a part of that file."""

import os
import re
import shutil
import subprocess
import sys
from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from platformdirs import user_cache_path

from tests.api.console.conftest import browser as browser
from tests.support.service import ok

HERE = Path(__file__).parent
GUIDE = (HERE.parents[1] / "docs/clients.md").read_text()
PAGE = """<!doctype html><ol id="log"></ol><ul id="sheets"></ul><div id="prompts"></div><p id="problem"></p>
<script type="module" src="tabletop.js"></script>"""


@pytest.fixture
def folder(tmp_path):
    for name, block in re.findall(r"^```\w+ (\S+)\n(.*?)^```", GUIDE, re.MULTILINE | re.DOTALL):
        with (tmp_path / name).open("a") as file:
            file.write(block)
    return tmp_path


@pytest.fixture
def run(folder, service, game):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "URL": service.url, "KEY": service.key, "GAME": game.id}

    def run(*command):
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=240)
        assert done.returncode == 0, (done.stdout + done.stderr)[-4000:]
        return done.stdout

    return run


@pytest.fixture
def node_modules():
    """Installed once for each lock file, outside the checkout."""
    if not (shutil.which("node") and shutil.which("npm")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Node.js is missing: the TypeScript client is UNTESTED.")
    lock = sha256((HERE / "typescript/package-lock.json").read_bytes()).hexdigest()[:12]
    cache = user_cache_path("chronicler") / f"typescript-{lock}"
    if not (cache / "installed").exists():
        shutil.copytree(HERE / "typescript", cache, dirs_exist_ok=True)
        subprocess.run(["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"], cwd=cache, check=True)
        (cache / "installed").touch()
    return cache / "node_modules"


@pytest.fixture
async def page(browser):
    async with await browser.new_page() as opened:
        yield opened


def faces_rolled(game):
    (faces,) = [event["faces"] for act in game.acts() for event in act["events"] if event["type"] == "chronicle.rolled"]
    return " ".join(map(str, faces))


def test_every_block_of_code_belongs_to_a_file_that_is_run():
    blocks = re.findall(r"^```(\w+) ?(.*)", GUIDE, re.MULTILINE)
    tests = Path(__file__).read_text()

    assert [block for block in blocks if block[0] != "text" and not (block[1] and block[1] in tests)] == []


def test_the_chat_bot_plays_and_posts_each_act_once_however_often_it_is_run(service, run):
    first, again = (run("python", "bot.py") for _ in range(2))

    (found,) = ok(service.request("GET", "/v1/games", service.key, params={"external_id": "channel-2718"}))["games"]
    acts = ok(service.request("GET", f"/v1/games/{found['id']}/acts", service.key))["acts"]
    assert (acts[-1]["command"]["type"], acts[-1]["member"]) == ("chronicle.roll", "ana")
    assert first.endswith("".join(f"#{act['number']} {act['text']}\n" for act in acts))
    assert 'Did you mean "Mira"?' in first
    assert again == first


async def test_the_tabletop_plays_from_another_origin(service, game, folder, page):
    game.hero()
    game.play("chronicle.edit_sheet", character="mira", luck=2)
    code = ok(game.request("POST", "/invites", json={"member": "ana"}))["code"]
    (folder / "index.html").write_text(PAGE)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as site:
        Thread(target=site.serve_forever, args=(0.02,), daemon=True).start()
        await page.goto(f"http://127.0.0.1:{site.server_port}/?service={service.url}#{code}")
        await page.wait_for_selector("#sheets :text('Mira')")
        site.shutdown()

    roll = game.play("chronicle.roll", character="mira", stat="wits", dice=[6, 3, 2, 2])
    await page.get_by_role("button", name=roll["prompts"][0]["options"][0]["label"]).click()
    await page.wait_for_selector("button", state="detached")
    game.play("undo", acts=[roll["number"] + 1], reason="<b>A slip</b>")
    await page.wait_for_selector("button")

    assert await page.locator("#log li").all_text_contents() == [act["text"] for act in game.acts()[-3:]]
    assert game.acts()[-2]["member"] == "ana"


def test_generated_typescript_checks_strictly_and_plays(game, folder, run, node_modules):
    game.hero()
    (folder / "node_modules").symlink_to(node_modules)
    with (folder / "typed.mts").open("a") as program:
        program.write("""
            import type { components } from "./chronicler.js";
            // @ts-expect-error
            const noSuchStat: components["schemas"]["Command"] = { type: "chronicle.roll", character: "m", stat: "x" };
            // @ts-expect-error
            const noText: components["schemas"]["Command"] = { type: "note" };
        """)

    run("sh", "-e", "generate-typescript.sh")
    run(
        "node_modules/.bin/tsc", "--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2022", "typed.mts"
    )
    printed = run("node", "typed.mjs")

    assert printed == f"faces: {faces_rolled(game)}\nluck: {game.state()['sheets']['mira']['luck']}\n"


def test_generated_python_covers_the_whole_document_and_plays(game, folder, run):
    game.hero()
    # Tidying the generated code takes longer than generating it.
    (folder / "generator.yaml").write_text("post_hooks: []\n")

    run("sh", "-e", "generate-python.sh")
    printed = run("python", "typed.py")

    assert printed == f"faces: {faces_rolled(game)}\nhp: {game.state()['sheets']['mira']['hp']}\n"
