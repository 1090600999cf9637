"""How the events of each topic change the state."""

from projections.valoria.folds import (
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
