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
    sides: int | None = None
    by_entry: bool = False


class Query(NamedTuple):
    source: Kind
    select: str
    # Which rows concern the characters that were asked for.
    concerns: str = "character = ANY($10)"
    kind: str = "NULL"
    sides: str = "NULL"


# Whether the viewer may count a row of the nearest read model.
VISIBLE = """($5 OR audience IS NULL OR $6 = ANY(audience) OR revealable AND number IN (
    -- Only a single game is ever read by someone who does not see everything.
    SELECT reveals FROM act_tallies WHERE game = $1[1] AND fold_version = $2[1] AND reveals IS NOT NULL
))"""

# Names are looked up as a report is read, so one that is changed or erased is in no read model.
NAMED = "counted LEFT JOIN people USING (game, member)"
NAME = "CASE WHEN min(name) = max(name) THEN min(name) END"

# OFFSET 0 keeps the plan to one index scan for each game, however out of date the table's statistics are.
COUNTED = """
    WITH counted AS (
        SELECT span.ruleset, tally.*
        FROM unnest($1::text[], $2::int[], $3::text[], $4::int[]) AS span (game, fold_version, ruleset, after),
        LATERAL (
            SELECT * FROM {source}_tallies
            WHERE game = span.game AND fold_version = span.fold_version AND number > span.after OFFSET 0
        ) AS tally
        WHERE {visible}
          AND ($7::int IS NULL OR session = $7)
          AND ($8::timestamptz IS NULL OR time >= $8) AND ($9::timestamptz IS NULL OR time < $9)
          AND ($10::text[] IS NULL OR {concerns})
          AND ($11::text IS NULL OR {kind} = $11) AND ($12::int IS NULL OR {sides} = $12)
    )
    {select}
"""

SIX_SIDED = Query(
    "dice",
    f"""SELECT member, source, {NAME}, ARRAY[sum(ones), sum(twos), sum(threes), sum(fours), sum(fives), sum(sixes)]
        FROM {NAMED} GROUP BY member, source ORDER BY member, source""",
    sides="6",
)

OTHER_SIZES = Query(
    "face",
    f""", fallen AS (
            SELECT member, source, face, count(*) AS times FROM counted, unnest(faces) AS face GROUP BY 1, 2, 3
        )
        SELECT member, source, name, ARRAY(
            SELECT coalesce(times, 0) FROM generate_series(1, $12) AS face LEFT JOIN (
                SELECT face, times FROM fallen WHERE member IS NOT DISTINCT FROM who.member AND source = who.source
            ) AS theirs USING (face) ORDER BY face
        )
        FROM (SELECT member, source, {NAME} AS name FROM {NAMED} GROUP BY 1, 2) AS who ORDER BY 1, 2""",
    sides="sides",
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

# An id can be used again, so a blow belongs to the enemy that last arrived under it. Of an arrival, only the bestiary
# entry can be secret. An enemy counts as defeated at most once a fight, and outside fights only if it fell in none.
FIGHTS = """
    SELECT ruleset, enemy, count(fight), sum(met)::bigint, sum(defeated)::bigint, sum(rounds)::bigint,
           sum(taken)::bigint, sum(dealt)::bigint, sum(downed)::bigint, entry
    FROM (
        SELECT ruleset, fight, enemy, entry, count(fight) AS met, sum(defeated) AS defeated, max(rounds) AS rounds,
               sum(taken) AS taken, sum(dealt) AS dealt, sum(downed) AS downed
        FROM (
            SELECT ruleset, game, fight,
                   coalesce(entry, CASE WHEN enemy = numbered THEN unnumbered END, enemy) AS enemy, entry,
                   CASE WHEN fight IS NULL AND bool_or(fight IS NOT NULL AND sum(defeated) > 0) OVER life THEN 0
                        ELSE least(sum(defeated), 1) END AS defeated,
                   sum(rounds) AS rounds, sum(damage_to_enemy) AS taken, sum(damage_to_heroes) AS dealt,
                   sum(heroes_down) AS downed
            FROM counted LEFT JOIN LATERAL (
                SELECT number AS arrived, {entry} AS entry, numbered, unnumbered FROM arrival_tallies
                WHERE game = counted.game AND fold_version = counted.fold_version
                  AND character = counted.enemy_id AND number <= counted.number
                ORDER BY number DESC LIMIT 1
            ) AS arrival ON true GROUP BY 1, 2, 3, 4, 5, enemy_id, arrived
            HAVING $10 IS NULL OR bool_or(character = ANY($10) OR enemy_id = ANY($10))
            WINDOW life AS (PARTITION BY game, enemy_id, arrived)
        ) AS enemies GROUP BY ruleset, game, fight, enemy, entry
    ) AS fights GROUP BY ruleset, enemy, entry ORDER BY ruleset, enemy, entry
"""
# Rows that count rounds name no character, so the character filter must let them through.
TRADED_BLOWS = "character = ANY($10) OR enemy_id = ANY($10) OR rounds > 0"
FIGHTS_BY_NAME = Query("fight", FIGHTS.format(entry="NULL::text"), TRADED_BLOWS)
FIGHTS_BY_ENTRY = Query("fight", FIGHTS.format(entry=f"CASE WHEN {VISIBLE} THEN entry END"), TRADED_BLOWS)

# Filters choose the casts. A cast's outcome and Price go with it, whenever they came.
MAGIC = Query(
    "magic",
    f"""SELECT ruleset, school, link, sequel.outcome, count(*), sum(sequel.paid)::bigint, sum(sequel.deferred)::bigint
        FROM counted, LATERAL (
            SELECT max(outcome) AS outcome, sum(paid) AS paid, sum(deferred) AS deferred FROM magic_tallies
            WHERE game = counted.game AND fold_version = counted.fold_version AND began = counted.began AND {VISIBLE}
        ) AS sequel
        WHERE school IS NOT NULL GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4""",
)

# The character filter narrows what each member is credited with, not the session that it is a share of.
SESSIONS = Query(
    "act",
    """SELECT game, session, started, ended, round(extract(epoch FROM ended - started)::numeric / 60, 2)::float8,
              total::bigint, member, acts, (acts / total)::float8, name
       FROM (
           SELECT game, session, member, count(*) FILTER (WHERE $10 IS NULL OR character = ANY($10)) AS acts,
                  min(min(time)) OVER sitting AS started, max(max(time)) OVER sitting AS ended,
                  sum(count(*)) OVER sitting AS total
           FROM counted WHERE session IS NOT NULL GROUP BY game, session, member
           WINDOW sitting AS (PARTITION BY game, session)
       ) AS parts LEFT JOIN people USING (game, member) WHERE acts > 0 ORDER BY started, game, session, member""",
    concerns="true",
)

RULINGS = Query(
    "ruling",
    f"""SELECT member, ruling, CASE WHEN $5 OR command_audience IS NULL OR $6 = ANY(command_audience) THEN command END,
               sum(rulings), sum(undone), sum(amended), sum(restated), sum(moot), sum(broken), sum(restored), {NAME}
        FROM {NAMED} GROUP BY 1, 2, 3 ORDER BY 1, 2, 3""",
    concerns=f"""EXISTS (
        SELECT FROM subject_tallies
        WHERE game = tally.game AND fold_version = tally.fold_version AND number = tally.number
          AND character = ANY($10) AND {VISIBLE}
    )""",
)


def dice(filters: Filters) -> Query:
    return SIX_SIDED if filters.sides in (None, 6) else OTHER_SIZES


def fights(filters: Filters) -> Query:
    return FIGHTS_BY_ENTRY if filters.by_entry else FIGHTS_BY_NAME


async def hold_one_moment(connection: Connection) -> None:
    """Make the transaction see the checkpoints and their rows as they were together."""
    # JIT is off, since compiling these queries takes longer than running them.
    await connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; SET LOCAL jit = off")


async def records(
    connection: Connection, query: Query, spans: Sequence[Span], viewer: Viewer, filters: Filters
) -> AsyncIterator[asyncpg.Record]:
    if not spans:
        return
    player = viewer.member if viewer.sees_secrets_of(viewer.member) else None
    narrowing = (filters.session, filters.since, filters.before, filters.characters, filters.kind, filters.sides)
    arguments = (*zip(*spans, strict=True), viewer.is_gm, player, *narrowing)
    statement = COUNTED.format(**query._asdict(), visible=VISIBLE)
    async for record in connection.cursor(statement, *arguments, prefetch=ROWS_AT_ONCE):
        yield record
