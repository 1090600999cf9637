"""Moving a long campaign and reporting on it, beside release 1.0. It needs a clone that has that commit."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile
from time import perf_counter

from tests.benchmarks.rig import Result, at_least, ratios
from tests.support.service import Game, ok

RELEASE = "33eb2dd"
ACTS = 100_000
PAIRS = 3
WIRE_ACTS = 10_000
WIRE_BYTES = 500
GROW = "import sys, uvloop, tests.benchmarks.rig as rig; uvloop.run(rig._grow(*sys.argv[1:3], int(sys.argv[3])))"


def download(game, file, encoding):
    """Gives the bytes that came over the wire."""
    headers = {"Authorization": f"Bearer {game.tokens['gm']}", "Accept-Encoding": encoding}
    with game.service.http.stream("GET", f"/v1/games/{game.id}/export", headers=headers) as answer:
        file.writelines(answer.raise_for_status().iter_bytes())
    return answer.num_bytes_downloaded


def on_the_wire(rig):
    with TemporaryFile() as file:
        packed, plain = download(rig.campaign(WIRE_ACTS), file, "gzip") / WIRE_ACTS, file.tell() / WIRE_ACTS
    target, detail = f"at most {WIRE_BYTES} bytes an act", f"{plain:,.0f} unpacked, over {WIRE_ACTS:,} acts"
    yield Result("An export on the wire, with gzip", target, f"{packed:.0f} bytes", packed <= WIRE_BYTES, detail)


@contextmanager
def release_in_a_folder():
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=Path(__file__).parents[2])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield folder


def export_from_release(rig, folder, file):
    """The release plays the campaign, since it cannot read a game that a later one created."""
    with rig.node(database_url=rig.postgres.create_database(), source=folder) as service:
        game = rig.table(service)
        grow = [sys.executable, "-c", GROW, service.database_url, game.id, str(ACTS)]
        subprocess.run(grow, cwd=folder, env=os.environ | {"PYTHONPATH": folder}, check=True)
        download(game, file, "identity")


def import_and_report(rig, file, source):
    """On a new node and database: the seconds that each took, and the report."""
    with rig.node(database_url=rig.postgres.create_database(), source=source) as service:
        file.seek(0)
        rig.postgres.sql("CHECKPOINT")
        started = perf_counter()
        issued = ok(service.request("POST", "/v1/imports", service.key, content=chunks_of(file), timeout=3600))
        importing = perf_counter() - started
        game = Game(service, issued["id"], {"gm": issued["token"]})
        rig.postgres.sql("CHECKPOINT")
        started = perf_counter()
        report = ok(game.request("GET", "/analytics/dice", timeout=3600))
        reporting = perf_counter() - started
    rig.postgres.sql(f"DROP DATABASE {service.database_url.partition('?')[0].rpartition('/')[2]} WITH (FORCE)")
    return importing, reporting, sum(row["dice"] for row in report["rows"])


def chunks_of(file):
    return iter(lambda: file.read(1024 * 1024), b"")


def against_release(rig):
    ours, theirs = [], []
    with release_in_a_folder() as folder, TemporaryFile() as file:
        export_from_release(rig, folder, file)
        for turn in range(PAIRS):
            for figures, source in [(ours, None), (theirs, folder)][:: 1 if turn % 2 else -1]:
                figures.append(import_and_report(rig, file, source))
    assert len({dice for *_, dice in ours + theirs}) == 1
    for place, measure in enumerate((f"Importing {ACTS:,} acts", f"The first report on {ACTS:,} acts")):
        now, then = ([run[place] for run in side] for side in (ours, theirs))
        detail = f"{median(now):.1f} s against {median(then):.1f} s, {PAIRS} pairs"
        yield at_least(f"{measure}, as fast as release 1.0", 3, ratios(then, now), detail)
