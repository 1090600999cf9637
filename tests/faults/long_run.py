"""`make faults`: every kind of fault many times over, in a random order, and the counts for docs/operations.md."""

import argparse
import random
import sys
import time
from collections import Counter

from tests.faults import checks
from tests.faults.deployment import deployed
from tests.faults.evidence import run
from tests.faults.faults import FAULTS


def counts_in(evidence):
    games, seen = evidence.games, evidence.seen
    requests = [request for game in games for request in game.requests]
    heard = [one for game in games for one in game.heard]
    stored = {key for game in games for *_, key in game.stored}
    unknown = [request for request in requests if request.abandoned and not request.answers]
    commands = Counter(act["command"]["type"] for game in games for act in game.played)
    return {
        "Acts acknowledged": sum(bool(request.answers) for request in requests),
        "  after a 503 or a broken connection": sum(
            bool(request.answers and {503, None} & set(request.statuses)) for request in requests
        ),
        "Requests given up with no answer": len(unknown),
        "  of which stored": sum(request.key in stored for request in unknown),
        "Requests refused": sum(not request.answers and not request.abandoned for request in requests),
        "Rulings": sum(commands[ruling] for ruling in ("undo", "amend", "rewind", "redo")),
        "Luck spent": commands["chronicle.spend_luck"],
        "Acts heard by listeners": sum(len(one.acts) for one in heard),
        "Streams resumed": sum(one.connections - 1 for one in heard),
        "Patched states compared": sum(len(one.states) for one in heard),
        "Requests timed with Postgres dead": len(seen.without_postgres),
        "  the slowest, in ms": round(1000 * max(seconds for *_, seconds in seen.without_postgres)),
        "Most bytes held for a stalled listener": max(held or 0 for held in seen.stalls),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=20, help="how many faults of each kind (default: 20)")
    parser.add_argument("--games", type=int, default=2, help="how many games are played at once (default: 2)")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="fixes choices, not timing")
    options = parser.parse_args()
    if min(options.each, options.games) < 1:
        parser.error("--each and --games are at least 1")
    faults = random.Random(options.seed).sample(FAULTS * options.each, len(FAULTS) * options.each)
    struck, started = Counter(), time.monotonic()

    def report(fault):
        struck[fault.__name__] += 1
        print(f"{struck.total():4}/{len(faults)} {time.monotonic() - started:5.0f} s  {fault.__name__}", flush=True)

    print(f"Seed {options.seed}")
    with deployed() as deployment:
        evidence = run(deployment, faults, options.games, options.seed, report)
    print()
    for name, count in (dict(struck) | counts_in(evidence)).items():
        print(f"{name:42}{count:10,}")
    print()
    breaches = checks.breaches(evidence)
    for check in (*checks.OF_EACH_GAME, *checks.OF_THE_RUN):
        found = breaches.get(check.__name__, [])
        print(f"{'FAILS' if found else 'holds'}  {check.__name__.replace('_', ' ')}", *found[:5], sep="\n       ")
    return 1 if breaches else 0


if __name__ == "__main__":
    sys.exit(main())
