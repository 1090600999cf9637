"""Words for buttons: short enough to fit one, and no two alike."""

from collections import Counter
from collections.abc import Callable

from events.chronicles_rpg.sheets import Sheet
from projections.views import remembered

LONGEST_LABEL = 80
LONGEST_NAME = 24


def brief(words: str, most: int = LONGEST_NAME) -> str:
    """The middle goes, since it is often the end that tells two things apart: "Cutthroat 2"."""
    if len(words) <= most:
        return words
    tail = most // 3
    return f"{words[: most - tail - 1]}\N{HORIZONTAL ELLIPSIS}{words[-tail:]}"


@remembered
def short_names(sheets: dict[str, Sheet]) -> dict[str, str]:
    """By id. Those who would read alike have their ids as well."""
    names = {id_: brief(sheet.name) for id_, sheet in sheets.items()}
    uses = Counter(names.values())
    return {id_: name if uses[name] == 1 else f"{name} ({brief(id_)})" for id_, name in names.items()}


def labeller() -> Callable[[str], str]:
    """For the labels of one list. One that has come before is numbered."""
    seen = Counter[str]()

    def fitted(label: str) -> str:
        label = brief(label, LONGEST_LABEL - len(" #999"))
        seen[label] += 1
        return label if seen[label] == 1 else f"{label} #{seen[label]}"

    return fitted
