"""Play.

Every command goes to one route: rolls, notes, answers to prompts and rulings alike.
"""

from typing import Annotated

from msgspec import Meta, Raw

from api.http.answers import Answer
from api.http.call import Call
from api.http.operations import Viewing, operation
from api.http.responses import JSON
from api.http.shapes import PlayedAct
from events.messages import AnyCommand
from events.refusals import Broken, NotFound
from events.words import Name
from projections.lines import NO_NAMES
from projections.showing.acts import ShownAct
from service.engine.actions import ActionList, actions_of
from service.engine.previews import Plan, preview
from service.live.referee import require_head
from service.rules.asking import UnknownPlayer
from service.rules.previews import Preview


@operation(
    "POST",
    "/v1/games/{game}/acts",
    status=201,
    body=AnyCommand,
    produces={JSON: PlayedAct},
    headers=("Idempotency-Key", "If-Match", "Prefer", "ETag", "Preference-Applied"),
    thin=True,
)
async def play(call: Call, game: str) -> Raw | ShownAct:
    """Play a command.

    The act is durable before it is answered. A refusal writes nothing.
    """
    visitor, body = await call.visitor(game), await call.json()
    live = visitor.game
    command = live.ruleset.codec.read_command(body)
    conditions, answer = call.conditions(body), Answer(visitor, minimal=call.wants_minimal())
    try:
        step = await call.node.referee.play(live, visitor.author, command, conditions, meanwhile=answer.draft)
    except UnknownPlayer as unknown:
        raise unknown.given_names(await live.log.names()) from None
    call.answer_headers["etag"] = f'"{step.act.number}"'
    return await answer.to(step)


@operation("POST", "/v1/games/{game}/preview", body=AnyCommand, headers=("If-Match", "ETag"))
async def preview_command(call: Call, game: str) -> Preview | Plan:
    """See what a command would do.

    Nothing is written. A roll gives its pool and exact odds, never its dice; a ruling gives its whole plan. The
    `ETag` is the head that the preview holds for.
    """
    visitor, body = await call.visitor(game), await call.json()
    position = await visitor.game.current()
    author = visitor.author(position.table)
    command = visitor.game.ruleset.codec.read_command(body)
    require_head(position.table.at, call.conditions(body).expected_head)
    call.answer_headers["etag"] = f'"{position.table.at}"'
    return await preview(position, command, author, await visitor.game.log.names())


class ActionQuery(Viewing, frozen=True, kw_only=True):
    character: Annotated[Name | None, Meta(description="Only for this character. By default, for all of yours.")] = None


@operation("GET", "/v1/games/{game}/actions", headers=("ETag",))
async def list_actions(call: Call, game: str, query: ActionQuery) -> ActionList:
    """List what you can do now.

    Offer each `label` as a button, and play its `command`. One with no `input` is accepted if nobody acts first. A
    GM's list runs the enemies and the rounds.
    """
    visitor = await call.visitor(game, query.seeing_as)
    position = await visitor.game.current()
    call.answer_headers["etag"] = f'"{position.table.at}"'
    names = await visitor.game.log.names() if position.table.requests else NO_NAMES
    try:
        return await actions_of(position, visitor.viewer(position.table), query.character, names)
    except Broken as unknown:
        raise NotFound(unknown.code, unknown.detail, **unknown.extra) from None
