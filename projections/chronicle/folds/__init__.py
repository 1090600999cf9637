"""How each topic's events change the state."""

from projections.chronicle.folds import (
    attacks,
    calls,
    conditions,
    costs,
    edits,
    enemies,
    fights,
    growth,
    health,
    heroes,
    items,
    luck,
    magic,
    rolls,
    talents,
    turns,
)

__all__ = [
    "attacks",
    "calls",
    "conditions",
    "costs",
    "edits",
    "enemies",
    "fights",
    "growth",
    "health",
    "heroes",
    "items",
    "luck",
    "magic",
    "rolls",
    "talents",
    "turns",
]
