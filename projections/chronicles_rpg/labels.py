"""Words for buttons: short enough to fit one, and no two alike."""

from collections import Counter
from collections.abc import Callable

from events.chronicles_rpg.sheets import Sheet
from projections.labels import LONGEST_LABEL, distinct, without_middle
from projections.views import remembered

LONGEST_NAME = 24


def brief(words: str, most: int = LONGEST_NAME) -> str:
    """Cut from the middle, since the end often tells two things apart: "Cutthroat 2"."""
    return without_middle(words, most, most // 3)


@remembered
def short_names(sheets: dict[str, Sheet]) -> dict[str, str]:
    return distinct({id_: brief(sheet.name) for id_, sheet in sheets.items()}, brief)


def labeller() -> Callable[[str], str]:
    """A function that shortens the labels of one list, and numbers any that repeats."""
    seen = Counter[str]()

    def fitted(label: str) -> str:
        label = brief(label, LONGEST_LABEL - len(" #999"))
        seen[label] += 1
        return label if seen[label] == 1 else f"{label} #{seen[label]}"

    return fitted
