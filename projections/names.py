"""Finding things by id or by name, as people type them."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Protocol, TypeVar

from events.reading import nearest
from events.refusals import Broken


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T")
N = TypeVar("N", bound=Named)


def plain_text(text: str) -> str:
    """Text without its letter case, Unicode form, curly apostrophes or extra spaces."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    return " ".join(folded.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split())


class Missing(Broken):
    """Nothing has that id or name. Where a ruling took it away, the plan can still find what it was called."""

    def __init__(self, asked: str, detail: str, **extra: object) -> None:
        super().__init__("unknown_name", detail, **extra)
        self.asked = asked


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    return plain_text(name)


def find_id(things: Mapping[str, N], asked: str, what: str, where: str = "here") -> str:
    """The id of the one thing that `asked` names. Suggestions come from `things`, so pass only what the asker sees."""
    if asked in things:
        return asked
    return find_among(things, asked, lambda id_: (id_, things[id_].name), what, where)


def find(things: Mapping[str, N], asked: str, what: str, where: str = "here") -> N:
    return things[find_id(things, asked, what, where)]


def find_among(
    things: Iterable[T], asked: str, names: Callable[[T], tuple[str, ...]], what: str, where: str = "here"
) -> T:
    """The one thing that has `asked` among its `names`, of which the first should tell it from the others."""
    wanted = plain(asked)
    named = [(thing, names(thing)) for thing in things]
    matches = [(thing, own[0]) for thing, own in named if wanted in map(plain, own)]
    if len(matches) == 1:
        return matches[0][0]
    if matches:
        ids = [id_ for _, id_ in matches]
        raise Broken("ambiguous_name", f'More than one {what} is called "{asked}": {", ".join(ids)}.', matches=ids)
    spellings = {plain(name): name for _, own in named for name in own}
    detail = f'There is no {what} "{asked}" {where}.'
    if closest := nearest(wanted, spellings):
        raise Missing(asked, f'{detail} Did you mean "{spellings[closest]}"?', nearest=spellings[closest])
    raise Missing(asked, detail)


def by_id(things: Mapping[str, T], id_: str, what: str) -> T:
    """For `decide`. A resolved command holds ids, and must not fall on a namesake once a ruling removes its target."""
    if id_ not in things:
        raise Missing(id_, f'There is no {what} "{id_}".')
    return things[id_]
