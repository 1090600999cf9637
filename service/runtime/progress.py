"""How long work says how far it has come."""

from collections.abc import Callable

# Told the stage, how much of it is done, and how much there is if that is known.
Progress = Callable[[str, int, int | None], None]


def unwatched(stage: str, done: int, total: int | None) -> None:
    pass
