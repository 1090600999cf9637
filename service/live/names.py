"""Members' present names. They are never cached, so that one which is changed or erased is gone on every node."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import suppress
from typing import TypeVar

from events.refusals import Unavailable
from projections.lines import NO_NAMES, Names
from service.runtime.pacing import aside

T = TypeVar("T")


class _Unread(Mapping[str, str]):
    """Holds no names, and notes whether any was asked for."""

    wanted = False

    def __getitem__(self, member: str) -> str:
        self.wanted = True
        raise KeyError(member)

    def __iter__(self) -> Iterator[str]:
        return iter(())

    def __len__(self) -> int:
        return 0


def unless_named(show: Callable[[Names], T]) -> T | None:
    """What is shown, if that needs nobody's name."""
    shown = show(unread := _Unread())
    return None if unread.wanted else shown


async def with_names(read: Callable[[], Awaitable[Names]], show: Callable[[Names], T], *, long: bool = False) -> T:
    """Most acts mention no member, and then cost no query. An act that is stored is shown even if the query fails."""
    if long:
        names = NO_NAMES
        with suppress(Unavailable):
            names = await read()
        return await aside(lambda: show(names), long=True)
    shown = show(unread := _Unread())
    if unread.wanted:
        with suppress(Unavailable):
            return show(await read())
    return shown
