"""`chronicler mcp`, as the SDK's own client meets it."""

import asyncio
import json
import re
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import pytest
from click.testing import CliRunner
from mcp import Client, StdioServerParameters

from api.cli.main import main
from api.mcp.compact import written
from api.mcp.seat import Seat
from api.mcp.tools import server_for
from tests.support.servers import free_port
from tests.support.service import CHRONICLER, MIRA

PAGE = (Path(__file__).parents[3] / "docs/agents.md").read_text()


class Agent:
    def __init__(self, client):
        self.client = client

    async def __call__(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert not result.is_error, result.content
        return json.loads(result.content[0].text)

    async def is_refused(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error
        return result.content[0].text


@asynccontextmanager
async def seated(game, member):
    """The same server without a process of its own, which takes a second to start."""
    async with aiohttp.ClientSession() as http:
        seat = Seat(http, game.service.url, game.tokens[member])
        await seat.sit()
        async with Client(server_for(seat)) as client:
            yield Agent(client)


async def test_agents_play_a_fight_from_their_actions(game):
    game.hero()
    game.play("chronicle.add_enemy", name="Rat", hp=3, damage=0)
    (settings,) = json.loads(re.search(r"```json\n(.*?)```", PAGE, re.DOTALL)[1])["mcpServers"].values()
    launch = StdioServerParameters(
        command=CHRONICLER,
        args=[*settings["args"][:-1], game.service.url],
        env=dict.fromkeys(settings["env"], game.tokens["ana"]),
    )

    async with Client(launch) as client, seated(game, "gm") as gm:
        ana, tools = Agent(client), (await client.list_tools()).tools
        for _ in range(200):
            if any(sheet.get("down") for sheet in (await ana("state", part="sheets")).values()):
                break
            listed = [(agent, one) for agent in (gm, ana) for one in (await agent("actions"))["actions"]]
            wanted = ("Start a fight", "Attack", "End the turn", "Rat uses", "End the round")
            choices = [pair for pair in listed if "prompt" in pair[1]]
            choices += [pair for start in wanted for pair in listed if pair[1]["label"].startswith(start)]
            agent, action = choices[0]
            typed = {action["input"]["field"]: "A bruise"} if "input" in action else {}
            await agent("play", command=action["command"] | typed)
        log = await ana("log", limit=3)

    assert [tool.name for tool in tools] == ["state", "actions", "preview", "play", "log"]
    assert all(len(tool.description) > 200 and f"`{tool.name}`" in PAGE for tool in tools)
    assert any(sheet["down"] for sheet in game.state()["sheets"].values())
    assert "ana" in {act["member"] for act in game.acts() if act["command"]["type"] == "chronicle.attack"}
    assert [act["text"] for act in log["acts"]] == [act["text"] for act in game.acts("ana")[-3:]]


@pytest.mark.parametrize("ruleset", ["chronicle", "valoria", "chronicles_rpg"])
async def test_a_shortened_command_means_what_the_listed_one_does(service, ruleset):
    game = service.new_game(ruleset)
    entry = next(iter(game.get("/content")["bestiary"]))
    game.play(f"{ruleset}.add_enemy", bestiary=entry)
    listed = game.get("/actions")

    async with seated(game, "gm") as gm:
        short = await gm("actions")

    assert len(written(short)) < len(written(listed)) * 0.7
    for one, whole in zip(short["actions"], listed["actions"], strict=True):
        assert game.preview(**one["command"]) == game.preview(**whole["command"])


async def test_a_refusal_is_a_tool_error_in_the_games_words(game):
    game.hero()
    roll = {"type": "chronicle.roll", "character": "Myra", "stat": "wits"}
    async with seated(game, "ana") as ana:
        for tool in ("play", "preview"):
            assert await ana.is_refused(tool, command=roll) == game.attempt(by="ana", **roll).json()["detail"]
        assert "sheets" in await ana.is_refused("state", part="shets")
        await ana.is_refused("play", command={"type": "note", "text": "Late"}, at=1)
    assert game.acts()[-1]["command"]["type"] == "chronicle.create_hero"


async def test_a_newcomer_is_told_what_is_missing_and_finds_a_sheet_by_name(game):
    game.hero(id="c1")
    async with seated(game, "ben") as ben:
        assert "no argument `q`. It takes: after, limit, wait, search" in await ben.is_refused("log", q="bell")
        assert (await ben("actions"))["why"].startswith("You have no character.")
        assert await ben("state", part="sheets/MIRA/id") == "c1"
        assert 'Did you mean "Mira"' in await ben.is_refused("state", part="sheets/Myra")


async def test_a_preview_that_stops_at_a_die_does_not_say_that_nothing_changes(game):
    game.hero()
    game.play("chronicle.add_enemy", id="ogre", bestiary="ogre")
    game.play("chronicle.start_fight")
    async with seated(game, "ana") as ana:
        foreseen = await ana("preview", command={"type": "chronicle.attack", "character": "mira", "enemy": "ogre"})

    assert re.match(r"\d dice: ", foreseen["text"])


async def test_an_agent_learns_how_to_make_a_hero_and_sees_the_odds(game):
    async with seated(game, "ana") as ana:
        commands = await ana("actions", explain="all")
        schema = await ana("actions", explain="create_hero")
        ruling = await ana("actions", explain="request_ruling")
        assert MIRA["school"] in await ana("state", part="content/schools")
        await ana("play", command={"type": "chronicle.create_hero", **MIRA})
        foreseen = await ana("preview", command={"type": "chronicle.roll", "character": "mira", "stat": "wits"})

    assert "chronicle.create_hero" in commands
    assert "chronicle.add_enemy" not in commands
    assert set(re.findall(r"#/\$defs/(\w+)", written(schema))) == set(schema["$defs"])
    assert len(written(ruling)) < 10_000
    assert sum(foreseen["odds"].values()) == pytest.approx(1, abs=0.01)


async def test_an_agent_sees_only_its_members_share_and_can_wait_for_the_others(game):
    game.play("note", text="The ferryman lies", visibility="blind")
    head = game.play("note", text="Watch Ana", to=["ben"])["number"]
    async with seated(game, "ana") as ana:
        seen = [await ana("state"), await ana("log"), await ana("log", after=head)]
        waiting = asyncio.create_task(ana("log", after=head, wait=30))
        await asyncio.sleep(0.1)
        game.play("note", "ben", text="Your move")
        news = await waiting

    assert not re.search("ferryman|Watch", written(seen))
    assert (seen[0]["you"]["member"], seen[2]) == ("ana", {"acts": []})
    assert news == {"acts": [{"number": head + 1, "member": "ben", "text": "Ben: Your move"}]}


async def test_the_log_is_searched_and_has_the_gms_corrections(game):
    kept, slip, _ = (game.play("note", text=text) for text in ("The bell tolls", "The bell cracks", "Rain"))
    game.play("undo", acts=[slip["number"]])
    async with seated(game, "ana") as ana:
        for arguments in ({}, {"after": 0}):
            assert [act["number"] for act in (await ana("log", search="BELL", **arguments))["acts"]] == [kept["number"]]


def test_it_says_what_is_wrong_with_the_way_that_it_was_started(game, service, monkeypatch):
    monkeypatch.setattr("api.mcp.seat.FIRST_WAIT", 0)

    def complaint(url, token=None):
        done = CliRunner().invoke(main, ["mcp", "--url", url], env={"CHRONICLER_TOKEN": token}, catch_exceptions=False)
        assert (done.exit_code > 0, done.stdout) == (True, "")
        return done.stderr

    assert "CHRONICLER_TOKEN" in complaint(service.url)
    assert "Use a member's token" in complaint(service.url, token=service.key)
    assert "--url" in complaint("127.0.0.1", token=game.tokens["ana"])
    assert "did not answer" in complaint(f"http://127.0.0.1:{free_port()}", token=game.tokens["ana"])


def test_without_the_extra_it_says_what_to_install():
    program = "import sys; sys.modules['mcp'] = None; from api.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", program, "mcp", "--url", "http://127.0.0.1"], capture_output=True)
    assert (done.returncode, b"pip install '.[mcp]'" in done.stderr) == (1, True)
