"""Words for buttons, which have little room and must not look alike."""

from collections import Counter
from collections.abc import Mapping

from projections.names import Named

LONGEST_LABEL = 80


def fitted(label: str) -> str:
    """A long label loses its middle, since its ends say what is done and to whom."""
    if len(label) <= LONGEST_LABEL:
        return label
    half = LONGEST_LABEL // 2
    return f"{label[: half - 1]}\N{HORIZONTAL ELLIPSIS}{label[-half:]}"


def told_apart(things: Mapping[str, Named]) -> dict[str, str]:
    """Each one's name by its id. Where two share a name, the id follows in brackets."""
    uses = Counter([thing.name for thing in things.values()])
    return {id_: thing.name if uses[thing.name] == 1 else f"{thing.name} ({id_})" for id_, thing in things.items()}
