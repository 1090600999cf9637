"""The README's first screen, pasted into a shell as a newcomer would."""

import json
import re
from itertools import islice
from pathlib import Path

import jsonpatch

from tests.docs.test_examples import examples_of, paste
from tests.support.service import Service, messages

ROOT = Path(__file__).parents[2]


def test_a_newcomer_plays_watches_corrects_restarts_and_replays(tmp_path):
    _, undo, (read_back, _) = examples_of(ROOT / "README.md")
    (watch,) = re.findall(r'\$ curl -N -H "\$AUTH" "\$GAME(.*)"', (ROOT / "README.md").read_text())
    # What `make run` starts: the private Postgres, with the sample games and a key of its own making.
    with Service(None, "--demo", "--data-dir", tmp_path / ".data", api_key=None) as service:
        (sample,) = paste([(re.search(r"curl .*", service.output)[0] + " -s", "")], tmp_path)
        assert json.loads(sample)["sheets"]
        assert f"API key: {(tmp_path / '.data/demo-key').read_text()}" in service.output

        _, variables = paste([undo, ('echo "$GAME"; echo "$AUTH"', "")], tmp_path, CHRONICLER_URL=service.url)
        game, auth = variables.splitlines()
        with service.http.stream("GET", game + watch, headers=[auth.split(": ")]) as answer:
            streamed = [message["data"] for message in islice(messages(answer), 5)]

        service.stop()
        service.start()
        reads = [(line, "") for line in read_back.splitlines()]
        state, replay, transcript = paste(reads, tmp_path, GAME=game, AUTH=auth)

    state, (start, *replayed) = json.loads(state), map(json.loads, replay.splitlines())
    for acts in (replayed, streamed):
        followed = start["state"]
        for act in acts:
            followed = jsonpatch.apply_patch(followed, act["patch"])
        assert followed == state
    assert [sheet["tracks"]["hp"]["value"] for sheet in state["sheets"].values()] == [17]
    assert "The crate missed her" in transcript


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


def test_every_link_in_the_manual_leads_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\(([^):\s]+)\)", page.read_text())]

    assert links
    assert [(page.name, link) for page, link in links if not leads_somewhere(page, link)] == []
