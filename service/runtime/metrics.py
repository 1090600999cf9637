"""What a node counts for Prometheus. No label takes its value from a request, so the series are few and fixed."""

import os
import re
from pathlib import Path

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    disable_created_metrics,
    generate_latest,
    multiprocess,
)

# Names the folder through which workers add up their counts. The library reads it on import.
SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

disable_created_metrics()  # type: ignore[no-untyped-call]
_own = CollectorRegistry()

ACT_SECONDS = Histogram("chronicler_act_seconds", "Time to answer an accepted command.", buckets=SECONDS, registry=_own)
REQUESTS = Counter("chronicler_requests", "Requests answered.", ["operation", "status"], registry=_own)
ACTS = Counter("chronicler_acts", "Acts played in existing games. A retried request counts once.", registry=_own)
RACES_LOST = Counter("chronicler_races_lost", "Commands decided again after another worker's act.", registry=_own)
POSTGRES_FAILURES = Counter("chronicler_postgres_failures", "Queries that found Postgres away.", registry=_own)
STALLED = Counter("chronicler_stalled_clients", "Connections dropped for not reading.", registry=_own)
STREAMS = Gauge("chronicler_open_streams", "Open event streams.", registry=_own, multiprocess_mode="livesum")
GAMES = Gauge("chronicler_cached_games", "Games held in memory.", registry=_own, multiprocess_mode="livesum")


def exposition() -> bytes:
    """The counts of all of this node's workers, in Prometheus's text format."""
    if not (folder := os.environ.get(SHARED_FOLDER)):
        return generate_latest(_own)
    _forget_gauges_of_the_dead(folder)
    shared = CollectorRegistry()
    multiprocess.MultiProcessCollector(shared, folder)  # type: ignore[no-untyped-call]
    return generate_latest(shared)


def _forget_gauges_of_the_dead(folder: str) -> None:
    """A worker that was killed could not take its streams and games off the count."""
    for file in Path(folder).glob("gauge_live*.db"):
        try:
            os.kill(int(re.sub(r"\D", "", file.name)), 0)
        except OSError:
            file.unlink(missing_ok=True)
