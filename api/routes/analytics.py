"""Analytics."""

from collections.abc import AsyncIterator
from functools import partial
from itertools import chain
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from api.http.call import Call
from api.http.operations import Handler, NoQuery, Operation, Viewing, operation
from api.http.periods import period
from api.http.responses import JSON, NDJSON, Response, StreamedResponse, in_chunks, line
from api.http.rows import CSV, CSV_IN_UTF8, Spool, csv_download, csv_header, csv_row
from events.dice_rolls import MAX_SIDES
from events.messages import Record, type_of
from events.reading import nearest
from events.refusals import NotFound
from events.words import ActNumber, Name
from projections.names import plain
from service.analytics import reports
from service.analytics.feed import event_feed
from service.analytics.reports import REPORTS, Report, run_report
from service.analytics.rows import EventRow
from service.analytics.scope import Scope, of_application, of_game
from service.games.filters import require_type
from service.rules.registry import all_rulesets, ruleset_in_field
from service.store.reports import Filters

OF_GAME = "/v1/games/{game}/analytics"
OF_APPLICATION = "/v1/analytics"
FORMAT = Meta(description="Takes the place of `Accept`.")


class Narrowing(NoQuery, frozen=True, kw_only=True):
    ruleset: Annotated[Name | None, Meta(description="Only games of this ruleset.")] = None
    session: Annotated[ActNumber | None, Meta(description="Only this session.")] = None
    character: Annotated[Name | None, Meta(description="An id; within one game, also a name.")] = None
    since: Annotated[Name | None, Meta(description="The first day (UTC) or instant to count.")] = None
    until: Annotated[Name | None, Meta(description="The last day (UTC) or instant to count.")] = None


class ReportQuery(Narrowing, frozen=True, kw_only=True):
    format: Annotated[Literal["json", "csv"] | None, FORMAT] = None


class OutcomesQuery(ReportQuery, frozen=True, kw_only=True):
    kind: Annotated[Name | None, Meta(description="Only rolls of this kind, such as `attack`.")] = None


class DiceQuery(ReportQuery, frozen=True, kw_only=True):
    sides: Annotated[int, Meta(ge=2, le=MAX_SIDES, description="The size of the dice to test.")] = 6


class FightsQuery(ReportQuery, frozen=True, kw_only=True):
    by: Annotated[Literal["name", "bestiary"], Meta(description="What enemies that share a row have alike.")] = "name"


class FeedQuery(Narrowing, frozen=True, kw_only=True):
    format: Annotated[Literal["ndjson", "csv"] | None, FORMAT] = None
    kind: Annotated[Name | None, Meta(description="Only events of this type.")] = msgspec.field(
        default=None, name="type"
    )


def _with_viewing(query: type[Narrowing]) -> Any:
    (seeing_as,) = msgspec.structs.fields(Viewing)
    field = (seeing_as.name, seeing_as.type, msgspec.field(default=None, name=seeing_as.encode_name))
    return msgspec.defstruct(f"Game{query.__name__}", [field], bases=(query,), frozen=True, kw_only=True)


async def _asked(call: Call, game: str | None, query: Any) -> tuple[Scope, Filters]:
    characters = {query.character, plain(query.character)} if query.character else None
    if game is None:
        scope = await of_application(call.node.database, (await call.key()).application, query.ruleset)
    else:
        reader = await call.reader(game, query.seeing_as)
        scope, characters = of_game(reader, query.ruleset), characters and reader.characters(query.character)
    if query.ruleset:
        ruleset_in_field(query.ruleset)
    since, before = period(query.since, query.until)
    ids = tuple(characters) if characters else None
    kind, sides, by = (getattr(query, name, None) for name in ("kind", "sides", "by"))
    return scope, Filters(query.session, ids, since, before, kind, sides, by == "bestiary")


def _wants_csv(call: Call, query: ReportQuery | FeedQuery) -> bool:
    return query.format == "csv" if query.format else call.accepts(CSV)


async def _report(call: Call, game: str | None, query: ReportQuery, report: Report) -> Response | StreamedResponse:
    scope, filters = await _asked(call, game, query)
    spool = Spool(report.row, as_csv=_wants_csv(call, query))
    await run_report(call.node.database, report, scope, filters, spool.add)
    return spool.answer(report.name)


async def _feed(call: Call, game: str | None, query: FeedQuery) -> StreamedResponse:
    scope, filters = await _asked(call, game, query)
    events = {one.id: one.codec.events for one in all_rulesets()}
    # A client may ask each of its games for one ruleset's event, so only a type that none has is refused.
    if query.kind not in set(map(type_of, chain(*events.values()))):
        in_scope = {game.ruleset for game in scope.games}
        require_type(query.kind, (event for id_ in in_scope for event in events[id_]), "No ruleset has an event")
    rows = await event_feed(call.node.database, scope, filters)
    if not _wants_csv(call, query):
        return StreamedResponse(in_chunks(line(row) async for row in rows), NDJSON)

    async def lines() -> AsyncIterator[bytes]:
        yield csv_header(EventRow)
        async for row in rows:
            yield csv_row(row)

    return StreamedResponse(in_chunks(lines()), CSV_IN_UTF8, csv_download("events"))


def _operations(
    name: str, summary: str, query: type[Narrowing], produces: dict[str, object], answer: Handler
) -> tuple[Operation, Operation]:
    """Each report has routes of its own, so that its rows have a type of their own in a generated client."""

    async def for_game(call: Call, game: str, query: Any) -> Any:
        return await answer(call, game, query)

    async def for_application(call: Call, query: Any) -> Any:
        return await answer(call, None, query)

    def described(handler: Handler, path: str, whose: str, query: type[Narrowing], text: str) -> Operation:
        handler.__name__, handler.__doc__ = f"get_{whose}_{name}", f"{summary}{text}"
        handler.__annotations__ |= {"query": query, "return": Response | StreamedResponse}
        return Operation("GET", f"{path}/{name}", handler, produces=produces, key_only=path == OF_APPLICATION)

    one = ", in one game.\n\nCovers its whole corrected history, as far as you may see it."
    every = ", across games.\n\nAPI key. Covers all of your games in full, and an act that forks or imports share once."
    return (
        described(for_game, OF_GAME, "game", _with_viewing(query), one),
        described(for_application, OF_APPLICATION, "application", query, every),
    )


def _report_operations(report: Report, query: type[ReportQuery] = ReportQuery) -> tuple[Operation, Operation]:
    rows = [("rows", tuple[report.row, ...])]  # type: ignore[name-defined]
    about = {"__doc__": f"The {report.name} report."}
    whole = msgspec.defstruct(f"{report.name.title()}Report", rows, bases=(Record,), namespace=about, frozen=True)
    produces: dict[str, object] = {JSON: whole, CSV: str}
    return _operations(report.name, report.summary, query, produces, partial(_report, report=report))


game_dice, application_dice = _report_operations(reports.DICE, DiceQuery)
game_outcomes, application_outcomes = _report_operations(reports.OUTCOMES, OutcomesQuery)
game_resources, application_resources = _report_operations(reports.RESOURCES)
game_debts, application_debts = _report_operations(reports.DEBTS)
game_fights, application_fights = _report_operations(reports.FIGHTS, FightsQuery)
game_magic, application_magic = _report_operations(reports.MAGIC)
game_sessions, application_sessions = _report_operations(reports.SESSIONS)
game_rulings, application_rulings = _report_operations(reports.RULINGS)
game_events, application_events = _operations(
    "events", "Stream events as flat rows", FeedQuery, {NDJSON: EventRow, CSV: str}, _feed
)


class AnyQuery(NoQuery, frozen=True, forbid_unknown_fields=False):
    """Which fields there are depends on the report that was meant."""


@operation("GET", OF_GAME + "/{report}", documented=False)
async def unknown_game_report(call: Call, game: str, report: str, query: AnyQuery) -> None:
    await call.visitor(game)
    raise _unknown(report)


@operation("GET", OF_APPLICATION + "/{report}", documented=False, key_only=True)
async def unknown_application_report(call: Call, report: str, query: AnyQuery) -> None:
    await call.key()
    raise _unknown(report)


def _unknown(name: str) -> NotFound:
    known = [*(report.name for report in REPORTS), "events"]
    detail = f"There is no report {name[:200]!r}. Known: {', '.join(known)}."
    return NotFound("unknown_report", detail, nearest=nearest(name, known))
