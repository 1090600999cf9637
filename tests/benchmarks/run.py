"""`make bench`: every measure, or those named in ARGS, as the table in docs/performance.md. Linux only."""

import resource
import sys

from tests.benchmarks.against_peers import replay, throughput, two_workers
from tests.benchmarks.against_release import against_release, on_the_wire
from tests.benchmarks.bounded_memory import many_games, transfer
from tests.benchmarks.listening import fan_out, idle_listeners
from tests.benchmarks.long_campaigns import growth, reports
from tests.benchmarks.reading import actions, after_rewind, ruled_pages, search
from tests.benchmarks.rig import Rig
from tests.benchmarks.rules_alone import rules_alone
from tests.benchmarks.webhooks import webhooks

MEASURES = {
    m.__name__: m
    for m in (
        throughput,
        two_workers,
        webhooks,
        rules_alone,
        replay,
        on_the_wire,
        against_release,
        growth,
        search,
        actions,
        ruled_pages,
        after_rewind,
        fan_out,
        idle_listeners,
        many_games,
        transfer,
        reports,
    )
}


def main(names):
    if unknown := set(names) - set(MEASURES):
        sys.exit(f"There is no measure {', '.join(unknown)}. Choose from: {' '.join(MEASURES)}")
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print("| measure | target | measured | holds | figures |\n|---|---|---|---|---|", flush=True)
    with Rig() as rig:
        for name in names or MEASURES:
            for result in MEASURES[name](rig):
                cells = result._replace(holds={True: "yes", False: "**no**", None: ""}[result.holds])
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
