"""Chronicle's events, and what a ruling changes, in words."""

from projections.chronicle.narration import (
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
