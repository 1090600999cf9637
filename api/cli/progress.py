"""A progress bar on standard error, shown only when that is a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import rich.progress
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, TextColumn, TimeElapsedColumn, TimeRemainingColumn

from service.runtime.progress import Progress, unwatched


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar for each stage."""
    # Asked directly, since rich takes a pipe for a terminal when FORCE_COLOR is set.
    if not sys.stderr.isatty():
        yield unwatched
        return
    times = TimeElapsedColumn(), TimeRemainingColumn()
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), *times
    # An export may be going to standard output, which rich would otherwise take over.
    with rich.progress.Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bars:
        tasks = {}

        def show(stage: str, done: int, total: int | None) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage, total=total)
            bars.update(tasks[stage], completed=done, total=total)

        yield show
