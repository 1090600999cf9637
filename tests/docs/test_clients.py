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
from uuid import uuid4

import pytest
from platformdirs import user_cache_path

from tests.docs.screens import running
from tests.support.servers import wait_until
from tests.support.service import Game, chronicler, ok

HERE = Path(__file__).parent
GUIDE = (HERE.parents[1] / "docs/clients.md").read_text()
PAGE = """<!doctype html><ol id="log"></ol><ul id="sheets"></ul><div id="actions"></div><p id="problem"></p>
<script type="module" src="tabletop.js"></script>"""


@pytest.fixture
def folder(tmp_path):
    for name, block in re.findall(r"^```\w+ (\S+)\n(.*?)^```", GUIDE, re.MULTILINE | re.DOTALL):
        with (tmp_path / name).open("a") as file:
            file.write(block)
    return tmp_path


def environment_of(service, **more):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return os.environ | {"PATH": path, "URL": service.url, "KEY": service.key, "BOT_SECRET": "for tests"} | more


@pytest.fixture
def run(folder, service, game):
    def run(*command, **more):
        environment = environment_of(service, GAME=game.id, **more)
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


def faces_rolled(game):
    (faces,) = [event["faces"] for act in game.acts() for event in act["events"] if event["type"] == "chronicle.rolled"]
    return " ".join(map(str, faces))


def test_every_block_of_code_belongs_to_a_file_that_is_run():
    blocks = re.findall(r"^```(\w+) ?(.*)", GUIDE, re.MULTILINE)
    tests = Path(__file__).read_text()

    # test_examples.py runs the shell blocks that name no file.
    programs = [block for block in blocks if block not in (("text", ""), ("console", ""), ("sh", ""))]
    assert [block for block in programs if not (block[1] and block[1] in tests)] == []


def channel_of(printed):
    """What each message reads after its edits, in the order posted."""
    return list(dict(re.findall(r"^chat:2718 (\w+) (.*)", printed, re.MULTILINE)).values())


def assert_reads_as_corrected(game, messages):
    *earlier, latest = game.acts("watcher")
    shown = {act["number"]: act for act in game.acts("watcher", history="corrected")} | {latest["number"]: latest}
    posted = [message for message in messages if message.startswith("#")]
    assert [message.split()[0] for message in posted] == [f"#{act['number']}" for act in (*earlier, latest)]
    for number, message in enumerate(posted, 1):
        lines = shown[number]["lines"] if number in shown else [{"text": "(Taken back.)"}]
        assert [line for line in lines if line.get("label", line["text"]) not in message] == [], message


@pytest.fixture
def bot_key(service):
    """An application of its own, since the bot follows every game that its key has."""
    made = chronicler("keys", "create", f"bot-{uuid4().hex}", database_url=service.database_url)
    return made.stdout.strip()


def game_in_the_channel(service, key):
    (found,) = ok(service.request("GET", "/v1/games", key, params={"external_id": "chat:2718"}))["games"]
    return Game(service, found["id"], {"watcher": key})


def test_the_bot_runs_an_evening_and_names_no_command_of_the_ruleset_after_the_hero(service, folder, run, bot_key):
    printed = run("python", "evening.py", KEY=bot_key)

    game, messages = game_in_the_channel(service, bot_key), channel_of(printed)
    acts = ok(game.request("GET", "/acts?limit=1000", "watcher", headers={"Chronicler-Member": "gm"}))["acts"]
    played = [act["command"]["type"] for act in acts]
    assert re.findall(
        r"chronicle\.\w+", "".join((folder / name).read_text() for name in ("chat.py", "bot.py", "evening.py"))
    ) == ["chronicle.create_hero"]
    assert {"reveal", "chronicle.start_fight", "chronicle.attack", "chronicle.defend", "undo"} <= set(played)
    assert acts[played.index("chronicle.add_enemy")]["visibility"] == "blind"
    assert acts[played.index("roll_dice")]["command"]["entropy"]
    assert game.state("watcher", at=played.index("roll_dice"))["combat"] is None
    assert re.search(r"^\(to chat:1138\) .*a knife", printed, re.MULTILINE)
    assert "a knife" not in "".join(messages)
    assert messages[played.index("chronicle.attack")].endswith("(Taken back.)")
    assert re.search(r"loot.*\[\d\] \[\d\]", messages[played.index("roll_dice")])
    assert_reads_as_corrected(game, messages)
    assert messages[-1] == f"Tonight's receipt: {game.get('/receipt', 'watcher')['receipt']}"


def test_the_bot_goes_on_where_it_stopped_and_mends_words_that_change_with_no_revision(service, folder, run, bot_key):
    game = service.new_game(key=bot_key, external_id="chat:2718")
    game.tokens["watcher"] = bot_key
    game.hero()
    first, second = (game.play("chronicle.take_damage", character="mira", amount=amount) for amount in (2, 3))
    before = run("python", "-c", f"import bot; bot.catch_up('/games/{game.id}', 'chat:2718')", KEY=bot_key)
    amendment = game.play("amend", act=first["number"], command=first["command"] | {"amount": 5})

    with running([sys.executable, "bot.py"], cwd=folder, env=environment_of(service, KEY=bot_key)) as bot:
        bot.sees("6/14")
        game.play("insert", before=second["number"], command={"type": "note", "text": "A gull cries"})
        wait_until(lambda: game.get("/data/bot:cursor")["value"] == game.state()["at"], "the bot to catch up", 30)

    messages = channel_of(before + "".join(bot.printed))
    assert second["number"] not in [revision["act"] for revision in amendment["events"][0]["revisions"]]
    assert "9/14" in channel_of(before)[-1]
    assert re.search("A gull cries.*6/14", messages[second["number"] - 1])
    assert_reads_as_corrected(game, messages)
    assert [line for line in bot.printed if int(line.split()[2][1:]) < first["number"]] == []


def test_the_bot_opens_a_new_game_in_a_channel_whose_game_has_moved(service, folder, run, bot_key):
    def opened(user, message, ruleset):
        call = f"bot.open_table('chat:2718', {user!r}, {message!r}, 'A name', {ruleset!r})"
        return run("python", "-c", f"import bot; print({call})", KEY=bot_key).strip()

    def gm_of(path):
        return ok(service.request("GET", f"/v1{path}/members", bot_key))["members"][0]["external_id"]

    first = opened("chat:gil", "m1", "freeform")
    assert opened("chat:gil", "m1", "freeform") == first
    ok(service.request("PATCH", f"/v1{first}", bot_key, json={"external_id": "chat:51"}))

    assert re.fullmatch(r"\(to chat:zoe\) .*valoria.*\nNone", opened("chat:zoe", "m2", "valeria"))
    second = opened("chat:zoe", "m3", "freeform")

    assert (gm_of(first), gm_of(second)) == ("chat:gil", "chat:zoe")


def test_the_bot_answers_a_click_that_comes_twice_with_its_one_act(service, folder, run, bot_key):
    game = service.new_game(key=bot_key)
    game.hero()
    head = game.play("chronicle.hit", character="mira", damage=3)["number"]
    button = game.get("/actions", "ana")["actions"][0]["id"]
    presses = f"[bot.press('/games/{game.id}', 'ana', click, {button!r}) for click in ('c1', 'c1', 'c2')]"

    printed = run("python", "-c", f"import bot; print([act and act['number'] for act in {presses}])", KEY=bot_key)

    assert printed == f"(to ana) You cannot do that now.\n{[head + 1, head + 1, None]}\n"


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
    option = page.get_by_role("button", name=roll["prompts"][0]["options"][0]["label"], exact=True)
    await option.click()
    await option.wait_for(state="detached")
    game.play("undo", acts=[roll["number"] + 1], reason="<b>A slip</b>")
    await option.wait_for()
    await page.get_by_role("button", name="Roll Wits").wait_for()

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
            const enemy = { type: "chronicle.add_enemy", bestiary: "cutthroat" } as const;
            // @ts-expect-error
            const resolved: components["schemas"]["ChronicleAddEnemy"] = enemy;
            const unsent = () => [
              api.POST("/v1/games/{game}/acts", { params, body: enemy }),
              api.POST("/v1/games/{game}/acts", { params, body: { ...enemy, id: "pell" } }),
              api.POST("/v1/games/{game}/acts", { params, body: { type: "amend", act: 3, command: enemy } }),
            ];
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
