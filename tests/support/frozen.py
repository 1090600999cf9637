"""The games that version 1 exported, read without a database."""

import gzip
import json
from functools import cache
from pathlib import Path

from events.chain import Link
from projections.showing.steps import Entry
from service.engine.history import History
from service.rules.registry import ruleset_named
from service.rules.testing.offline import ListLog, run

FROZEN = Path(__file__).parents[1] / "compatibility" / "v1"
FROZEN_RULESETS = ("chronicle", "valoria", "chronicles_rpg")


def frozen_export(ruleset):
    return gzip.decompress((FROZEN / f"{ruleset}.ndjson.gz").read_bytes())


@cache
def frozen_game(ruleset):
    """Its history, and each step as it was played."""
    rules, log = ruleset_named(ruleset), ListLog()
    for line in map(json.loads, frozen_export(ruleset).splitlines()[1:]):
        link = Link(line["open"].encode(), line["sealed"].encode(), *map(bytes.fromhex, (line["salt"], line["hash"])))
        log.rows.append(Entry(rules.codec.read_act(link.whole), link))
    history = History(rules, log)

    async def steps():
        return [step async for step in history.played(rules.projection.blank, len(log.rows))]

    return history, run(steps())
