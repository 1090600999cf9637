"""Retiring a game's seeds, and committing to new ones."""

from datetime import datetime
from math import ceil

from events.common import RetiredSeeds, RotateSeeds, SeedsCommitted
from events.dice import commitment
from events.refusals import TooMany
from service.engine.decisions import Position
from service.engine.sources import RandomBytes
from service.rules.dice import Seeds

SEED_BYTES = 32
SECONDS_BETWEEN_OPENINGS = 60


def rotate(old: Seeds | None, number: int, random_bytes: RandomBytes) -> tuple[Seeds, SeedsCommitted]:
    """The seeds that act `number` commits to, and the event that says so and reveals the old ones."""
    seeds = Seeds(number, random_bytes(SEED_BYTES), random_bytes(SEED_BYTES))
    retired = RetiredSeeds(old.act, old.open.hex(), old.secret.hex()) if old else None
    return seeds, SeedsCommitted(commitment(seeds.open), commitment(seeds.secret), retired)


async def require_time_to_open(position: Position, now: str) -> None:
    """Limit how often players rotate the seeds, since each rotation refuses any roll in flight that has `entropy`."""
    table = position.table
    (seeding,) = await position.history.acts(table.seed - 1, table.seed)
    if not isinstance(seeding.command, RotateSeeds) or seeding.member in (None, *table.gms):
        return
    age = (datetime.fromisoformat(now) - datetime.fromisoformat(seeding.time)).total_seconds()
    # An act from far in the future was timed by a wrong clock, and must not hold the seeds shut until then.
    if abs(age) < SECONDS_BETWEEN_OPENINGS:
        wait = ceil(SECONDS_BETWEEN_OPENINGS - age)
        detail = f"The dice were opened in act {table.seed}. Players can ask once a minute, so wait {wait} s."
        raise TooMany("opened_lately", detail, retry_after=wait)
