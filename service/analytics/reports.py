"""The reports. Asking for one first brings its games' read models up to date, so that play never has to."""

from collections.abc import Callable
from typing import Any, NamedTuple

from events.dice import Source
from events.messages import Record
from projections.analytics.fairness import goodness_of_fit, verdict_on
from projections.analytics.tallies import FACES
from projections.prose import spaced
from service.analytics.catching_up import catch_up, model_of
from service.analytics.rows import DebtRow, DiceRow, FightRow, MagicRow, OutcomeRow, ResourceRow, RulingRow, SessionRow
from service.analytics.scope import Scope
from service.analytics.turns import turns_at
from service.store import reports as queries
from service.store.database import Database
from service.store.read_models import lagging
from service.store.reports import Filters, Query, hold_one_moment, records


class Report(NamedTuple):
    name: str
    summary: str
    row: type[Record]
    query: Query | Callable[[Filters], Query]
    # For a report whose rows say more than its query's.
    complete: Callable[..., Record] | None = None


def dice_row(member: str | None, source: str, name: str | None, faces: list[int]) -> DiceRow:
    fit = goodness_of_fit(faces, [1 / len(faces)] * len(faces))
    first_six = [*faces, *[0] * len(FACES)][: len(FACES)]
    verdict = verdict_on(faces, fit.p_value)
    columns: tuple[Any, ...] = (sum(faces), *first_six, *fit, *verdict, name, len(faces), spaced(faces))
    return DiceRow(member, Source(source), *columns)


DICE = Report("dice", "Test each member's dice for fairness", DiceRow, queries.dice, dice_row)
OUTCOMES = Report("outcomes", "Compare outcomes with their exact odds", OutcomeRow, queries.OUTCOMES)
RESOURCES = Report("resources", "Trace where resources came from and went", ResourceRow, queries.RESOURCES)
DEBTS = Report("debts", "Count debts deferred, grown and called, and who paid", DebtRow, queries.DEBTS)
FIGHTS = Report("fights", "Sum up the fights against each enemy", FightRow, queries.fights)
MAGIC = Report("magic", "Count casts by school and link, with outcomes and Prices", MagicRow, queries.MAGIC)
SESSIONS = Report("sessions", "Measure each session, and each member's share of it", SessionRow, queries.SESSIONS)
RULINGS = Report("rulings", "Count what gets corrected, and by whom", RulingRow, queries.RULINGS)
REPORTS = (DICE, OUTCOMES, RESOURCES, DEBTS, FIGHTS, MAGIC, SESSIONS, RULINGS)


async def run_report(
    database: Database, report: Report, scope: Scope, filters: Filters, take: Callable[[Record], object]
) -> None:
    """Hand each row to `take`, which cannot wait: a connection is held meanwhile."""
    games = {model_of(game): game for game in scope.games}
    heads = {model: game.head for model, game in games.items()}
    row: Callable[..., Record] = report.complete or report.row
    query = report.query if isinstance(report.query, Query) else report.query(filters)
    while True:
        async with turns_at(database).querying, database.transaction() as connection:
            await hold_one_moment(connection)
            # Checked in the query's own snapshot: a rebuild or another node may have just taken rows away.
            if not (behind := await lagging(connection, heads)):
                spans = await scope.spans(connection)
                async for record in records(connection, query, spans, scope.viewer, filters):
                    take(row(*record))
                return
        for model in behind:
            await catch_up(database, games[model])
