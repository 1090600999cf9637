"""What each release wrote, and its exported games, read without a database."""

import gzip
import json
from functools import cache
from pathlib import Path

from events.chain import Link
from projections.showing.steps import Entry
from service.engine.history import History
from service.rules.registry import ruleset_named
from service.rules.testing.offline import ListLog, run

FROZEN = Path(__file__).parents[1] / "compatibility"
FROZEN_RULESETS = ("chronicle", "valoria", "chronicles_rpg")
# Each release's folder, and the rulesets that it had.
RELEASES = {"v1": FROZEN_RULESETS, "v1.1": (*FROZEN_RULESETS, "freeform")}
FROZEN_GAMES = [(release, ruleset) for release, rulesets in RELEASES.items() for ruleset in rulesets]


def unpacked(release, name):
    return gzip.decompress((FROZEN / release / f"{name}.gz").read_bytes())


def frozen_export(ruleset, release="v1"):
    """The export of version 1, which has no scrubbed act."""
    return unpacked(release, f"{ruleset}.ndjson" if release == "v1" else f"{ruleset}.version-1.ndjson")


@cache
def frozen_game(ruleset, release="v1"):
    """Its history, and each step as it was played."""
    rules, log = ruleset_named(ruleset), ListLog()
    for line in map(json.loads, frozen_export(ruleset, release).splitlines()[1:]):
        link = Link(line["open"].encode(), line["sealed"].encode(), *map(bytes.fromhex, (line["salt"], line["hash"])))
        log.rows.append(Entry(rules.codec.read_act(link.whole), link))
    history = History(rules, log)

    async def steps():
        return [step async for step in history.played(rules.projection.blank, len(log.rows))]

    return history, run(steps())


@cache
def frozen_json(release, name):
    return json.loads(unpacked(release, f"{name}.json"))
