"""The README's first screen, pasted into a shell as a newcomer would."""

import json
import re
import subprocess
from itertools import islice
from pathlib import Path

import jsonpatch

from tests.support.service import Service, messages

ROOT = Path(__file__).parents[2]


def paste(script, folder):
    return subprocess.run(["bash", "-e"], input=script, cwd=folder, capture_output=True, text=True, check=True).stdout


def test_a_newcomer_plays_watches_corrects_restarts_and_replays(tmp_path):
    _, play, read_back = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    # What `make run` starts: the private Postgres, with the sample games and a key of its own making.
    with Service(None, "--demo", "--data-dir", tmp_path / ".data", api_key=None) as service:
        printed_curl = re.search(r"curl .*", service.output)[0]
        assert json.loads(paste(printed_curl, tmp_path))["sheets"]
        assert f"API key: {(tmp_path / '.data/demo-key').read_text()}" in service.output

        opening, acts = play.replace("http://127.0.0.1:8000", service.url).split("\n\n")
        watch, variables = paste(f"{opening}\necho $(declare -p GAME AUTH | tr '\\n' ';')", tmp_path).splitlines()
        secret, address = re.search(r"curl -N -H 'Authorization: (.*)' '(.*)'", watch).groups()
        with service.http.stream("GET", address, headers={"Authorization": secret}) as answer:
            played = paste("\n".join([variables, re.search(r"play\(\).*", opening)[0], acts]), tmp_path)
            streamed = [message["data"] for message in islice(messages(answer), 10)]
        assert played.splitlines() == [f"{act['number']} {act['text']}" for act in streamed[1:]]

        service.stop()
        service.start()
        state, replay, transcript = (paste(f"{variables}\n{line}", tmp_path) for line in read_back.splitlines())

    state, (start, *replayed) = json.loads(state), map(json.loads, replay.splitlines())
    for acts in (replayed, streamed):
        followed = start["state"]
        for act in acts:
            followed = jsonpatch.apply_patch(followed, act["patch"])
        assert followed == state
    mira = state["sheets"]["mira"]
    assert (mira["hp"], mira["luck"], [debt["id"] for debt in state["debts"]]) == (14, 0, ["8.debt"])
    assert "Low tide" in transcript


def test_every_link_in_the_manual_leads_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text())]

    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
