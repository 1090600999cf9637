"""`make faults`: every kind of fault many times over, in a random order, and the table for docs/operations.md."""

import argparse
import itertools
import os
import random
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from math import ceil

from tests.faults import checks
from tests.faults.deployment import deployed
from tests.faults.evidence import run
from tests.faults.faults import FAULTS

# Each round has a deployment of its own, so that the logs, and the copy that makes a standby, stay small.
MOST_IN_A_ROUND = 100


def counts_in(evidence):
    games = evidence.games
    requests = [request for game in games for request in game.requests]
    heard = [one for game in games for one in game.heard]
    stored = {key for game in games for *_, key in game.stored}
    unknown = [request for request in requests if request.abandoned and not request.answers]
    commands = Counter(act["command"]["type"] for game in games for act in game.played)
    lost = [flaw for game in games for check in checks.OF_STORING for flaw in check(game)]
    return {
        "Acts acknowledged": sum(bool(request.answers) for request in requests),
        "… after a 503 or a broken connection": sum(
            bool(request.answers and {503, None} & set(request.statuses)) for request in requests
        ),
        "… rulings": sum(commands[ruling] for ruling in ("undo", "amend", "rewind", "redo")),
        "… spends of Luck": commands["chronicle.spend_luck"],
        "… lost or doubled": len(lost),
        "Acts that only the old primary had at a failover": sum(evidence.seen.unreplicated),
        "Requests given up with no answer": len(unknown),
        "… of which stored": sum(request.key in stored for request in unknown),
        "Requests refused by the rules": sum(not request.answers and not request.abandoned for request in requests),
        "Acts heard by listeners": sum(len(one.acts) for one in heard),
        "Streams resumed": sum(one.connections - 1 for one in heard),
        "Deliveries accepted by the webhook's receiver": sum(len(game.delivered) for game in games),
        "Patched states compared with the server's": sum(len(one.states) for one in heard),
    }


def extremes_in(seen):
    return {
        "The slowest request with Postgres dead, in ms": round(
            1000 * max((seconds for *_, seconds in seen.without_postgres), default=0)
        ),
        "The most bytes that a node held for a stalled listener": max((held or 0 for held in seen.stalls), default=0),
    }


def play_round(number, faults, games, seed):
    """The faults that were struck, the counts, the extremes and the breaches."""
    struck, started = [], time.monotonic()

    def report(fault):
        struck.append(fault)
        took = time.monotonic() - started
        print(f"Round {number:2}: {len(struck):3}/{len(faults)} {took:5.1f} s  {fault.__name__}", flush=True)

    try:
        with deployed() as deployment:
            evidence = run(deployment, faults, games, seed + number, report)
    except Exception:
        traceback.print_exc()
        return [], {}, {}, {"every_round_finishes": [f"Round {number} stopped after {len(struck)} faults."]}
    return struck, counts_in(evidence), extremes_in(evidence.seen), checks.breaches(evidence)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=100, help="how many, shared among the kinds (default: 100)")
    parser.add_argument("--games", type=int, default=2, help="how many games each deployment plays (default: 2)")
    parser.add_argument("--jobs", type=int, default=min(os.cpu_count(), 4), help="how many deployments run at once")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="fixes choices, not timing")
    options = parser.parse_args()
    if min(options.faults, options.games, options.jobs) < 1:
        parser.error("--faults, --games and --jobs are at least 1")
    faults = list(itertools.islice(itertools.cycle(FAULTS), options.faults))
    random.Random(options.seed).shuffle(faults)
    count = min(len(faults), options.jobs * ceil(len(faults) / MOST_IN_A_ROUND / options.jobs))
    started = time.monotonic()
    print(f"Seed {options.seed}", flush=True)
    with ProcessPoolExecutor(options.jobs) as pool:
        rounds = [pool.submit(play_round, n + 1, faults[n::count], options.games, options.seed) for n in range(count)]
    struck, counts, extremes, breaches = zip(*(one.result() for one in rounds), strict=True)

    kinds = Counter(fault for faults in struck for fault in faults)
    table = {"Faults": kinds.total()} | {f"… {label}": kinds[fault] for fault, label in FAULTS.items()}
    table |= combined(counts, sum) | combined(extremes, max)
    print(f"\nIt took {time.monotonic() - started:,.0f} s, in {count} rounds, {options.jobs} at a time.\n")
    print("| | Count |", "|---|--:|", *(f"| {name} | {value:,} |" for name, value in table.items()), "", sep="\n")
    print("The checks are of the rounds that finished.")
    found = combined(breaches, lambda lists: list(itertools.chain(*lists)))
    for name in ("every_round_finishes", *(check.__name__ for check in (*checks.OF_EACH_GAME, *checks.OF_THE_RUN))):
        print(
            f"{'FAILS' if name in found else 'holds'}  {name.replace('_', ' ')}", *found.get(name, [])[:5], sep="\n  "
        )
    return 1 if found else 0


def combined(tables, combine):
    return {name: combine(table[name] for table in tables if name in table) for one in tables for name in one}


if __name__ == "__main__":
    sys.exit(main())
