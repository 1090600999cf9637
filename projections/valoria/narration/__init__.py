"""The events of each topic, in words."""

from projections.valoria.narration import (
    attacks,
    calls,
    characters,
    counterspells,
    edits,
    effects,
    fights,
    hands,
    items,
    rolls,
    social,
    spells,
    wounds,
)

__all__ = [
    "attacks",
    "calls",
    "characters",
    "counterspells",
    "edits",
    "effects",
    "fights",
    "hands",
    "items",
    "rolls",
    "social",
    "spells",
    "wounds",
]
