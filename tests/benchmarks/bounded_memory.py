"""A node's peak memory under work that has no bound."""

import tempfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from time import perf_counter

from tests.benchmarks.long_campaigns import HUGE
from tests.benchmarks.rig import Result, memory, memory_of
from tests.support.service import ok

CAP = 256
GAMES = 10_000


def peak(measure, service, detail, besides=0):
    most = (memory(service, "VmHWM") + besides) / 1e6
    return Result(measure, f"at most {CAP} MB", f"{most:.0f} MB", most <= CAP, detail)


def many_games(rig):
    with rig.node() as service:
        for played in range(1, GAMES + 1):
            game = service.new_game(players=())
            game.hero(owner=None)
            game.play("chronicle.roll", character="mira", stat="wits")
            if played == GAMES // 5:
                early = memory(service, "VmHWM") / 1e6
        yield peak("Memory, across 10,000 games played in turn", service, f"{early:.0f} MB after the first 2,000")


def transfer(rig):
    game = rig.campaign(HUGE)
    with tempfile.TemporaryFile() as file:
        with rig.node() as service:
            started, headers = perf_counter(), {"Authorization": f"Bearer {game.tokens['gm']}"}
            with service.http.stream("GET", f"/v1/games/{game.id}/export", headers=headers) as answer:
                file.writelines(answer.raise_for_status().iter_bytes())
            detail = f"{file.tell() / 1e9:.1f} GB in {perf_counter() - started:.0f} s"
            yield peak("Memory, exporting 1,000,000 acts", service, detail)
        file.seek(0)
        with rig.node() as service, ThreadPoolExecutor(1) as thread:
            started, checker = perf_counter(), 0
            importing = thread.submit(service.request, "POST", "/v1/imports", service.key, content=file, timeout=3600)
            while not wait([importing], timeout=0.2).done:
                checker = max(checker, peak_of_children(service))
            ok(importing.result())
            detail = f"{perf_counter() - started:.0f} s; {checker / 1e6:.0f} MB is the process that checks the file"
            yield peak("Memory, importing 1,000,000 acts", service, detail, besides=checker)


def peak_of_children(service):
    pid, total = service.process.pid, 0
    for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
        # It may have just ended.
        with suppress(OSError, StopIteration):
            total += memory_of(child, "VmHWM")
    return total
