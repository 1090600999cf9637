"""The least that a sheet has, and words for what changed on sheets of any shape."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict

from events.messages import Record
from projections.prose import differing


class Sheet(Record, frozen=True, kw_only=True):
    """A character. A ruleset's sheet adds its own fields."""

    id: str
    name: str
    owner: str | None = None
    kind: str = "character"


def sheet_changes(before: Any, after: Any) -> Iterator[str]:
    """How a ruling is told where the ruleset has no words of its own for it."""
    for old, new in differing(before.sheets, after.sheets):
        if old is None or new is None:
            yield f"{old.name} is no longer in the game." if old else f"{new and new.name} is in the game."
            continue
        earlier = asdict(old)
        for field, value in asdict(new).items():
            if (was := earlier.get(field)) != value:
                what = f"{new.name}'s {field.replace('_', ' ')}"
                simple = isinstance(was, str | int | float) and isinstance(value, str | int | float)
                yield f"{what}: {was} -> {value}." if simple else f"{what} changed."
