"""Writing the read models. A game's checkpoint moves only from the value that its writer last saw."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, get_args

import asyncpg
from msgspec.structs import astuple

from projections.analytics.tallies import Kind, Tally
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
    rows: dict[Kind, list[Sequence[object]]] = defaultdict(list)
    for tally in tallies:
        rows[tally.kind].append(model + astuple(tally.scene) + tally.values)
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
                await connection.copy_records_to_table(f"{kind}_tallies", records=rows[kind])
    return True


async def drop_read_models(database: Database, game: str) -> None:
    # In a transaction, since a long game's rows take longer to delete than a plain query is given.
    async with database.transaction() as connection:
        await connection.execute("DELETE FROM checkpoints WHERE game = $1", game)
