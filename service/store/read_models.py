"""Writing the read models. A game's checkpoint moves only from the value that its writer last saw."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, get_args

import asyncpg

from events.codec import encode
from projections.analytics.tallies import Kind, Tally
from service.store.copy_text import columns
from service.store.database import Database, Sql


class Model(NamedTuple):
    """One game's read models, as one version of its ruleset's fold makes them."""

    game: str
    fold_version: int


class Checkpoint(NamedTuple):
    """The rows of acts up to `number` are in place, and right as of the rulings up to act `as_of`."""

    number: int
    as_of: int

    def covers(self, head: int) -> bool:
        return head <= self.number == self.as_of


async def open_checkpoint(sql: Sql, model: Model) -> Checkpoint | None:
    """None if the game has been erased."""
    try:
        ((number, as_of),) = await sql.fetch(
            """INSERT INTO checkpoints VALUES ($1, $2)
               ON CONFLICT (game, fold_version) DO UPDATE SET number = checkpoints.number RETURNING number, as_of""",
            *model,
        )
    except asyncpg.ForeignKeyViolationError:
        return None
    return Checkpoint(number, as_of)


async def lagging(sql: Sql, heads: Mapping[Model, int]) -> list[Model]:
    """Those that do not cover these heads. A game that has been erased lacks nothing."""
    rows = await sql.fetch(
        """SELECT game, fold_version, coalesce(number, 0), coalesce(as_of, 0)
           FROM unnest($1::text[], $2::int[]) AS asked (game, fold_version)
           LEFT JOIN checkpoints USING (game, fold_version)
           WHERE EXISTS (SELECT FROM games WHERE id = asked.game)""",
        [model.game for model in heads],
        [model.fold_version for model in heads],
    )
    found = {Model(game, version): Checkpoint(number, as_of) for game, version, number, as_of in rows}
    return [model for model, checkpoint in found.items() if not checkpoint.covers(heads[model])]


async def still_right(sql: Sql, game: str, checkpoint: Checkpoint, as_of: int) -> int:
    """The last act whose rows no ruling since the checkpoint, up to act `as_of`, can have changed."""
    ((touched,),) = await sql.fetch(
        """SELECT min(touches_from) FROM acts
           WHERE game = $1 AND number > $2 AND number <= $3 AND touches_from IS NOT NULL""",
        game,
        checkpoint.as_of,
        as_of,
    )
    return min(checkpoint.number, (touched or as_of + 1) - 1)


async def advance(
    database: Database, model: Model, old: Checkpoint, new: Checkpoint, after: int, tallies: Iterable[Tally]
) -> bool:
    """Put `tallies` in place of the rows past act `after`. False, and no change, if the checkpoint is not `old`."""
    rows = _rows_of(model, tallies)
    async with database.transaction() as connection:
        # The checkpoint goes with its rows, so a commit that a crash loses is only work to do again.
        await connection.execute("SET LOCAL synchronous_commit = off")
        if not await connection.fetch(
            """UPDATE checkpoints SET number = $5, as_of = $6
               WHERE game = $1 AND fold_version = $2 AND number = $3 AND as_of = $4 RETURNING game""",
            *model,
            *old,
            *new,
        ):
            return False
        for kind in get_args(Kind):
            if after < old.number:
                stale = f"DELETE FROM {kind}_tallies WHERE game = $1 AND fold_version = $2 AND number > $3"
                await connection.execute(stale, *model, after)
            if kind in rows:
                # asyncpg takes a buffer, though its stubs do not say so. A file would be read in a thread.
                await connection.copy_to_table(f"{kind}_tallies", source=rows[kind])  # type: ignore[arg-type]
    return True


def _rows_of(model: Model, tallies: Iterable[Tally]) -> Mapping[Kind, bytearray]:
    """As text for COPY. Past its number and time, a row is usually the same as many others, and is written once."""
    rows: dict[Kind, bytearray] = defaultdict(bytearray)
    key, number, start = columns(model), None, b""
    for tally in tallies:
        scene = tally.scene
        if scene.number != number:
            number, start = scene.number, b"%b\t%d\t%b\t" % (key, scene.number, encode(scene.time).strip(b'"'))
        rest = _rest_of_row(scene.session, scene.character, scene.audience, scene.revealable, *tally.values)
        rows[tally.kind] += start + rest
    return rows


@lru_cache(maxsize=4096, typed=True)
def _rest_of_row(*values: object) -> bytes:
    return columns(values) + b"\n"


async def drop_read_models(database: Database, game: str) -> None:
    # In a transaction, since a long game's rows take longer to delete than a plain query is given.
    async with database.transaction() as connection:
        await connection.execute("DELETE FROM checkpoints WHERE game = $1", game)
