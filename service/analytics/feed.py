"""The event feed: the corrected history as flat rows, read straight from the log."""

from collections.abc import AsyncIterator, Iterator
from datetime import datetime

import msgspec

from events.act import Act
from events.messages import Event, type_of
from events.rulings import Ruled, ruled_in
from events.words import Document
from projections.analytics.subjects import Audience, subjects
from projections.projection import AnyProjection
from projections.showing.redaction import redact
from projections.views import Viewer
from service.analytics.rows import EventRow
from service.analytics.scope import Scope
from service.analytics.targets import read_targets
from service.analytics.turns import let_play_go_on, turns_at
from service.engine.history import History
from service.rules.registry import ruleset_of_game
from service.store.database import Database
from service.store.lineage import CountedGame
from service.store.log import GameLog
from service.store.people import Person, people_of
from service.store.reports import Filters


async def event_feed(database: Database, scope: Scope, filters: Filters) -> AsyncIterator[EventRow]:
    """Whatever can be refused is refused here, before the first row is asked for."""
    async with turns_at(database).querying, database.transaction() as connection:
        spans = await scope.spans(connection)

    async def rows() -> AsyncIterator[EventRow]:
        for game, span in zip(scope.games, spans, strict=True):
            async for row in _of_game(database, game, span.after, scope, filters):
                yield row

    return rows()


async def _of_game(
    database: Database, game: CountedGame, after: int, scope: Scope, filters: Filters
) -> AsyncIterator[EventRow]:
    ruleset = ruleset_of_game(game.ruleset)
    log = GameLog(database, game.id, ruleset)
    history, upto = History(ruleset, log), game.head
    if filters.session is not None:
        session = (await log.sessions(game.head)).get(filters.session)
        if session is None:
            return
        after, upto = max(after, session.first_act - 1), session.last_act or upto
    people = await people_of(database, game.id)
    async for step in history.corrected(await history.state(after, game.head), upto, game.head, scope.viewer):
        await let_play_go_on(step.act.number)
        if not _in_time(step.act, filters):
            continue
        act, wanted = redact(ruleset.projection, step.after, step.act, scope.viewer), filters
        if filters.characters and ruled_in(act):
            about = subjects(ruleset.projection, step, await read_targets(ruleset, log, step.act))
            if any(character in filters.characters and _among(scope.viewer, who) for character, who in about):
                wanted = filters._replace(characters=None)
        name = people.get(act.member or "", Person()).name
        for row in _rows(ruleset.projection, game, act, step.entry.link.hash.hex(), name, wanted):
            yield row


def _among(viewer: Viewer, audience: Audience) -> bool:
    return audience is None or any(map(viewer.sees_secrets_of, (None, *audience)))


def _in_time(act: Act, filters: Filters) -> bool:
    time = datetime.fromisoformat(act.time)
    return (filters.since is None or filters.since <= time) and (filters.before is None or time < filters.before)


def _rows(
    projection: AnyProjection, game: CountedGame, act: Act, hash_: str, name: str | None, filters: Filters
) -> Iterator[EventRow]:
    about = (act.time, act.session, act.member, act.visibility, None if act.command is None else type_of(act.command))
    for position, event in enumerate(act.events, 1):
        kind, character = type_of(event), projection.actor_in(event)
        if filters.kind in (None, kind) and (filters.characters is None or character in filters.characters):
            data = _data(event)
            yield EventRow(game.id, game.ruleset, act.number, position, *about, kind, character, hash_, data, name)


def _data(event: Event) -> Document:
    if isinstance(event, Ruled):
        # The revised events are in the feed already, each at its own act.
        return {"revisions": [{"act": revision.act, "change": revision.change} for revision in event.revisions]}
    data: Document = msgspec.to_builtins(event, str_keys=True)
    del data["type"]
    return data
