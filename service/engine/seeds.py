"""Retiring a game's seeds, and committing to new ones."""

from events.common import RetiredSeeds, SeedsCommitted
from events.dice import commitment
from service.engine.sources import RandomBytes
from service.rules.dice import Seeds

SEED_BYTES = 32


def rotate(old: Seeds | None, number: int, random_bytes: RandomBytes) -> tuple[Seeds, SeedsCommitted]:
    """The seeds that act `number` commits to, and the event that says so and reveals the old ones."""
    seeds = Seeds(number, random_bytes(SEED_BYTES), random_bytes(SEED_BYTES))
    retired = RetiredSeeds(old.act, old.open.hex(), old.secret.hex()) if old else None
    return seeds, SeedsCommitted(commitment(seeds.open), commitment(seeds.secret), retired)
