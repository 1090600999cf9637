"""An application's games, and which acts they share through forks and imports."""

from typing import NamedTuple

from service.store.database import Sql
from service.store.games import HEAD


class CountedGame(NamedTuple):
    id: str
    ruleset: str
    head: int


# A hash covers the whole chain before it, so two games can share only a run of first acts. This binary search finds
# each copy's longest run in common with an older game. Its first guess, every act that the copy inherited, is right
# unless the parent has been erased or belongs to another application.
SHARED = """
    WITH RECURSIVE kin AS MATERIALIZED (
        SELECT id, inherited, (SELECT hash FROM acts WHERE game = id AND number = 1) AS root,
               row_number() OVER (ORDER BY inherited > 0, created, id) AS age
        FROM games WHERE id = ANY($1::text[])
    ), families AS (
        SELECT root, array_agg(id ORDER BY age) AS games FROM kin GROUP BY root HAVING count(*) > 1
    ), search (id, elders, low, high, guess) AS (
        SELECT id, games[:array_position(games, id) - 1], 0, inherited, inherited FROM kin JOIN families USING (root)
        UNION ALL
        SELECT id, elders, next.low, next.high, (next.low + next.high + 1) / 2
        FROM search, LATERAL (
            SELECT EXISTS (
                SELECT FROM unnest(elders) AS elder
                WHERE (SELECT hash FROM acts WHERE game = elder AND number = guess)
                    = (SELECT hash FROM acts WHERE game = search.id AND number = guess)
            ) AS held OFFSET 0
        ) AS probe, LATERAL (
            SELECT CASE WHEN held THEN guess ELSE low END AS low, CASE WHEN held THEN high ELSE guess - 1 END AS high
        ) AS next
        WHERE search.low < search.high
    )
    SELECT id, low FROM search WHERE low = high
"""


async def games_with_heads(sql: Sql, application: str, ruleset: str | None) -> list[CountedGame]:
    rows = await sql.fetch(
        f"""SELECT id, ruleset, {HEAD} FROM games
           WHERE application = $1 AND ruleset = coalesce($2, ruleset) ORDER BY created, id""",
        application,
        ruleset,
    )
    return [CountedGame(*row) for row in rows]


async def held_by_older(sql: Sql, games: list[str]) -> dict[str, int]:
    """How many of each copy's first acts an older one of these games also holds."""
    return {row[0]: row[1] for row in await sql.fetch(SHARED, games)}
