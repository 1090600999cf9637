"""Storing an erasure: the scrubbed acts, and the end of everything that was derived from their words."""

from collections.abc import Sequence

from projections.showing.steps import Entry
from service.runtime.pacing import Pace
from service.store.database import Connection, Sql
from service.store.search import forget_text

BATCH = 2000


async def hold_game(transaction: Sql, game: str) -> None:
    """Lock the game's row. Batched appends and snapshots skip a locked game, so other games are not held up."""
    await transaction.fetch("SELECT FROM games WHERE id = $1 FOR UPDATE", game)


async def scrub(transaction: Sql, game: str, erasing_act: int, entries: Sequence[Entry]) -> None:
    """Overwrite the acts. Postgres refuses this unless the erasing act has already been inserted."""
    await transaction.fetch("UPDATE games SET erased_at = $2 WHERE id = $1", game, erasing_act)
    pace = Pace()
    for start in range(0, len(entries), BATCH):
        rows = [
            (one.act.number, link.open, link.sealed, link.salt, link.kept_digest, link.kept_seal)
            for one in entries[start : start + BATCH]
            for link in [one.link]
        ]
        await transaction.fetch(
            """UPDATE acts SET open = new.open, sealed = new.sealed, salt = new.salt, fingerprint = NULL,
                   kept_digest = new.kept_digest, kept_seal = new.kept_seal
               FROM unnest($2::int[], $3::bytea[], $4::bytea[], $5::bytea[], $6::bytea[], $7::bytea[])
                   AS new (number, open, sealed, salt, kept_digest, kept_seal)
               WHERE game = $1 AND acts.number = new.number""",
            game,
            *zip(*rows, strict=True),
        )
        await pace.pause()


async def drop_fingerprints(transaction: Sql, game: str, numbers: Sequence[int]) -> None:
    """Drop the acts' request fingerprints, against which a guess at the erased words could be tested.

    Afterwards, any request that has such an act's idempotency key counts as a retry.
    """
    for start in range(0, len(numbers), BATCH):
        keyed = await transaction.fetch(
            "SELECT number FROM acts WHERE game = $1 AND number = ANY($2) AND fingerprint IS NOT NULL",
            game,
            numbers[start : start + BATCH],
        )
        # The trigger that guards the log fires even for an UPDATE that matches no row.
        if keyed:
            query = "UPDATE acts SET fingerprint = NULL WHERE game = $1 AND number = ANY($2)"
            await transaction.fetch(query, game, [number for (number,) in keyed])


async def drop_derived(transaction: Connection, game: str, first: int, erasing_act: int) -> None:
    await forget_text(transaction, game)
    await transaction.fetch("DELETE FROM snapshots WHERE game = $1 AND number >= $2", game, first)
    # Reset each checkpoint to a value that it never had, so that a batch read before the erasure cannot be saved.
    dropped = await transaction.fetch("DELETE FROM checkpoints WHERE game = $1 RETURNING fold_version", game)
    for (version,) in dropped:
        await transaction.fetch("INSERT INTO checkpoints VALUES ($1, $2, 0, $3)", game, version, erasing_act)
