"""Words for buttons, which have little room and must not look alike."""

from collections import Counter
from collections.abc import Callable, Mapping

from projections.names import Named

LONGEST_LABEL = 80


def without_middle(words: str, most: int, tail: int) -> str:
    """At most `most` characters, of which the last `tail` are the end of `words`."""
    return words if len(words) <= most else f"{words[: most - tail - 1]}\N{HORIZONTAL ELLIPSIS}{words[-tail:]}"


def fitted(label: str) -> str:
    """A long label loses its middle, since its ends say what is done and to whom."""
    return without_middle(label, LONGEST_LABEL, LONGEST_LABEL // 2)


def distinct(names: Mapping[str, str], shorten_id: Callable[[str], str] = str) -> dict[str, str]:
    """The same names by id, except that one which is shared is followed by its id in brackets."""
    uses = Counter(names.values())
    return {id_: name if uses[name] == 1 else f"{name} ({shorten_id(id_)})" for id_, name in names.items()}


def told_apart(things: Mapping[str, Named]) -> dict[str, str]:
    """Each one's name by its id. Where two share a name, the id follows in brackets."""
    return distinct({id_: thing.name for id_, thing in things.items()})
