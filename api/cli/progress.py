"""A progress bar on standard error, shown only when that is a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

ACTS_BETWEEN_UPDATES = 100


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Gives a function to call with the stage, the acts done and the acts in all."""
    console = Console(stderr=True)
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    # An export may be going to standard output, which rich would otherwise take over.
    with Progress(*columns, console=console, disable=not console.is_terminal, redirect_stdout=False) as bar:
        tasks = {}

        def show(stage: str, done: int, total: int) -> None:
            if stage not in tasks:
                tasks[stage] = bar.add_task(stage, total=total)
            if done % ACTS_BETWEEN_UPDATES == 0 or done == total:
                bar.update(tasks[stage], completed=done)

        yield show
