"""The query behind each report. Each reads `counted`: the rows that are in scope and that the viewer may count."""

from collections.abc import AsyncIterator, Sequence
from datetime import datetime
from typing import NamedTuple

import asyncpg

from projections.analytics.tallies import Kind
from projections.views import Viewer
from service.store.database import Connection

ROWS_AT_ONCE = 500


class Span(NamedTuple):
    """A game's acts past `after`."""

    game: str
    fold_version: int
    ruleset: str
    after: int


class Filters(NamedTuple):
    session: int | None = None
    # The ids that the asker may have meant.
    characters: tuple[str, ...] | None = None
    since: datetime | None = None
    before: datetime | None = None
    # Of roll, for outcomes; of event, for the feed.
    kind: str | None = None


class Query(NamedTuple):
    source: Kind
    select: str
    # Which rows concern the characters that were asked for.
    concerns: str = "character = ANY($10)"
    kind: str = "NULL"


# OFFSET 0 keeps the plan to one index scan for each game, however out of date the table's statistics are.
COUNTED = """
    WITH counted AS (
        SELECT span.ruleset, tally.*
        FROM unnest($1::text[], $2::int[], $3::text[], $4::int[]) AS span (game, fold_version, ruleset, after),
        LATERAL (
            SELECT * FROM {source}_tallies
            WHERE game = span.game AND fold_version = span.fold_version AND number > span.after OFFSET 0
        ) AS tally
        WHERE ($5 OR audience IS NULL OR $6 = ANY(audience) OR revealable AND number IN (
                  -- Only a single game is ever read by someone who does not see everything.
                  SELECT reveals FROM act_tallies WHERE game = $1[1] AND fold_version = $2[1] AND reveals IS NOT NULL
              ))
          AND ($7::int IS NULL OR session = $7)
          AND ($8::timestamptz IS NULL OR time >= $8) AND ($9::timestamptz IS NULL OR time < $9)
          AND ($10::text[] IS NULL OR {concerns})
          AND ($11::text IS NULL OR {kind} = $11)
    )
    {select}
"""

DICE = Query(
    "dice",
    """SELECT member, source, sum(ones), sum(twos), sum(threes), sum(fours), sum(fives), sum(sixes)
       FROM counted GROUP BY member, source ORDER BY member, source""",
)

# Chances are summed as decimals, whose sum does not depend on the order of the rows.
OUTCOMES = Query(
    "outcome",
    """SELECT ruleset, pool, difficulty, outcome, rolls::bigint, observed::bigint, expected::float8, final::bigint,
              (observed / rolls)::float8, (expected / rolls)::float8
       FROM (
           SELECT ruleset, pool, difficulty, outcome, min(place) AS place, sum(alike * chance::numeric) AS expected,
                  sum(alike * fell) AS observed, sum(alike * ended) AS final,
                  sum(sum(alike * fell)) OVER (PARTITION BY ruleset, pool, difficulty) AS rolls
           FROM (
               SELECT ruleset, pool, difficulty, rolled, final, outcomes, odds, count(*) AS alike
               FROM counted GROUP BY 1, 2, 3, 4, 5, 6, 7
           ) AS groups, LATERAL (
               SELECT *, 0, 0 FROM unnest(outcomes, odds) WITH ORDINALITY
               UNION ALL VALUES (rolled, 0, NULL::bigint, 1, 0), (final, 0, NULL, 0, 1)
           ) AS parts (outcome, chance, place, fell, ended)
           GROUP BY 1, 2, 3, 4
       ) AS totals
       ORDER BY ruleset, pool, length(difficulty), difficulty, place, outcome""",
    kind="kind",
)

RESOURCES = Query(
    "flow",
    """SELECT ruleset, resource, cause, count(*), sum(greatest(amount, 0)), sum(greatest(-amount, 0)), sum(lost)
       FROM counted GROUP BY 1, 2, 3 ORDER BY 1, 2, 3""",
)

DEBTS = Query(
    "debt",
    """SELECT ruleset, character, change, payer, count(*), sum(weight), max(weight)
       FROM counted GROUP BY 1, 2, 3, 4
       ORDER BY 1, 2, array_position('{deferred,grown,called}', change), payer""",
    concerns="character = ANY($10) OR payer = ANY($10)",
)

# A round belongs to no character, and still counts for those who traded blows with the enemy.
FIGHTS = Query(
    "fight",
    """SELECT ruleset, enemy, count(*), sum(met)::bigint, sum(defeated)::bigint, sum(rounds)::bigint,
              sum(taken)::bigint, sum(dealt)::bigint, sum(downed)::bigint
       FROM (
           SELECT ruleset, enemy, count(*) AS met, sum(defeated) AS defeated, max(rounds) AS rounds,
                  sum(taken) AS taken, sum(dealt) AS dealt, sum(downed) AS downed
           FROM (
               SELECT ruleset, game, fight, enemy, sum(defeated) AS defeated, sum(rounds) AS rounds,
                      sum(damage_to_enemy) AS taken, sum(damage_to_heroes) AS dealt, sum(heroes_down) AS downed
               FROM counted GROUP BY ruleset, game, fight, enemy, enemy_id
               HAVING $10 IS NULL OR bool_or(character = ANY($10) OR enemy_id = ANY($10))
           ) AS enemies GROUP BY ruleset, game, fight, enemy
       ) AS fights GROUP BY 1, 2 ORDER BY 1, 2""",
    concerns="character = ANY($10) OR enemy_id = ANY($10) OR rounds > 0",
)

# The character filter narrows what each member is credited with, not the session that it is a share of.
SESSIONS = Query(
    "act",
    """SELECT game, session, started, ended, round(extract(epoch FROM ended - started)::numeric / 60, 2)::float8,
              total::bigint, member, acts, (acts / total)::float8
       FROM (
           SELECT game, session, member, count(*) FILTER (WHERE $10 IS NULL OR character = ANY($10)) AS acts,
                  min(min(time)) OVER sitting AS started, max(max(time)) OVER sitting AS ended,
                  sum(count(*)) OVER sitting AS total
           FROM counted WHERE session IS NOT NULL GROUP BY game, session, member
           WINDOW sitting AS (PARTITION BY game, session)
       ) AS parts WHERE acts > 0 ORDER BY started, game, session, member""",
    concerns="true",
)

RULINGS = Query(
    "ruling",
    """SELECT member, ruling, CASE WHEN $5 OR command_audience IS NULL OR $6 = ANY(command_audience) THEN command END,
              sum(rulings), sum(undone), sum(amended), sum(restated), sum(moot), sum(broken), sum(restored)
       FROM counted GROUP BY 1, 2, 3 ORDER BY 1, 2, 3""",
)


async def hold_one_moment(connection: Connection) -> None:
    """Make the transaction see the checkpoints and their rows as they were together."""
    # Compiling a plan takes Postgres longer than these take to run.
    await connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; SET LOCAL jit = off")


async def records(
    connection: Connection, query: Query, spans: Sequence[Span], viewer: Viewer, filters: Filters
) -> AsyncIterator[asyncpg.Record]:
    if not spans:
        return
    player = viewer.member if viewer.sees_secrets_of(viewer.member) else None
    narrowing = (filters.session, filters.since, filters.before, filters.characters, filters.kind)
    arguments = (*zip(*spans, strict=True), viewer.is_gm, player, *narrowing)
    async for record in connection.cursor(COUNTED.format(**query._asdict()), *arguments, prefetch=ROWS_AT_ONCE):
        yield record
