"""The event feed: the corrected history as flat rows, read straight from the log."""

from collections.abc import AsyncIterator, Iterator
from datetime import datetime

import msgspec

from events.act import Act
from events.messages import Event, type_of
from events.rulings import Ruled, ruled_in
from events.words import Document
from projections.analytics.subjects import Audience, subjects
from projections.analytics.tallies import apart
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
        acts, wanted = [redact(ruleset.projection, one.after, one.act, scope.viewer) for one in apart(step)], filters
        if filters.characters and ruled_in(step.act):
            about = subjects(ruleset.projection, step, await read_targets(ruleset, log, step.act))
            if any(character in filters.characters and _among(scope.viewer, who) for character, who in about):
                wanted = filters._replace(characters=None)
        for row in _rows(ruleset.projection, game, acts, step.entry.link.hash.hex(), people, wanted):
            yield row


def _among(viewer: Viewer, audience: Audience) -> bool:
    return audience is None or any(map(viewer.sees_secrets_of, (None, *audience)))


def _in_time(act: Act, filters: Filters) -> bool:
    time = datetime.fromisoformat(act.time)
    return (filters.since is None or filters.since <= time) and (filters.before is None or time < filters.before)


def _rows(
    projection: AnyProjection, game: CountedGame, acts: list[Act], hash_: str, people: dict[str, Person], only: Filters
) -> Iterator[EventRow]:
    """`acts` share a number: an act, after whatever was inserted before it."""
    for position, (act, event) in enumerate(((one, event) for one in acts for event in one.events), 1):
        kind, character = type_of(event), projection.actor_in(event)
        if only.kind in (None, kind) and (only.characters is None or character in only.characters):
            command = None if act.command is None else type_of(act.command)
            about = (act.time, act.session, act.member, act.visibility, command, kind, character, hash_)
            name = people.get(act.member or "", Person()).name
            yield EventRow(game.id, game.ruleset, act.number, position, *about, _data(event), name)


def _data(event: Event) -> Document:
    if isinstance(event, Ruled):
        # The revised events are in the feed already, each at its own act.
        changed = (one for one in event.revisions if not one.repeated)
        return {"revisions": [{"act": one.inserted_by or one.act, "change": one.change} for one in changed]}
    data: Document = msgspec.to_builtins(event, str_keys=True)
    del data["type"]
    return data
