"""How reports scale with the length of a game: `python -m tests.benchmarks.reports [ACTS ...]`."""

import asyncio
import os
import re
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from itertools import cycle, islice
from pathlib import Path

from msgspec.structs import replace

from events.chain import ORIGIN, link_to
from events.codec import encode
from events.table import SessionEnded, SessionStarted
from projections.showing import Entry
from service.analytics.reports import REPORTS
from service.settings import ServiceSettings
from service.store.appending import row_of
from service.store.credentials import add_key
from service.store.database import Database
from service.store.games import GameRow, insert_game
from tests.support.offline import OfflineGame
from tests.support.servers import Postgres
from tests.support.service import MIRA, Service, ok

KEY = "chk_for_the_benchmark"
ROLLS_A_SESSION = 98


def campaign():
    """One session of rolls, played again and again."""
    game = OfflineGame("chronicle")
    game.play("chronicle.create_hero", **MIRA)
    opening = game.head
    game.play("start_session")
    for _ in range(ROLLS_A_SESSION):
        game.play("chronicle.roll", "ana", character="mira", stat="agility", accept=True)
    game.play("end_session")
    acts = [step.act for step in game.steps]
    yield from acts[:opening]
    for index, act in enumerate(cycle(acts[opening:])):
        session = index // (len(acts) - opening) + 1
        marks = SessionStarted | SessionEnded
        events = tuple(replace(one, session=session) if isinstance(one, marks) else one for one in act.events)
        yield replace(act, number=opening + index + 1, session=session, events=events)


async def store_campaign(url, length):
    def records(previous=ORIGIN):
        for act in islice(campaign(), length):
            link = link_to(previous, encode(act), b"", bytes(16))
            yield row_of("long", Entry(act, link), previous)[:-1]
            previous = link.hash

    async with Database.opened(ServiceSettings(database_url=url)) as database, database.transaction() as connection:
        await add_key(connection, "benchmark", KEY, "")
        await insert_game(connection, GameRow("long", "benchmark", "chronicle", "Long", None, datetime.now(UTC)))
        await connection.copy_records_to_table("acts", records=records())


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def processor_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(postgres, length):
    with Service(postgres.create_database()) as service, ThreadPoolExecutor() as threads:
        asyncio.run(store_campaign(service.database_url, length))
        other = service.new_game()

        def report(name):
            ok(service.request("GET", f"/v1/analytics/{name}", KEY, timeout=None))

        used = processor_seconds(service.process.pid)
        first, waits = threads.submit(seconds, report, "dice"), []
        while not first.done():
            waits.append(seconds(lambda: other.play("note", text="Still playing")))
            time.sleep(0.2)
        figures = {"first report, s": first.result()}
        figures["its processor time on the node, s"] = processor_seconds(service.process.pid) - used
        for one in REPORTS:
            figures[f"{one.name}, ms"] = 1000 * min(seconds(report, one.name) for _ in range(5))
        figures["an act meanwhile, median ms"] = 1000 * statistics.median(waits)
        figures["an act meanwhile, slowest ms"] = 1000 * max(waits)
        status = Path(f"/proc/{service.process.pid}/status").read_text()
        figures["peak memory, MB"] = int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024
        return figures


if __name__ == "__main__":
    lengths = [int(length) for length in sys.argv[1:]] or [100_000, 1_000_000]
    with Postgres(durable=True) as server:
        columns = [measure(server, length) for length in lengths]
    print(f"{'acts':34}", *(f"{length:12,}" for length in lengths))
    for name in columns[0]:
        print(f"{name:34}", *(f"{column[name]:12.1f}" for column in columns))
