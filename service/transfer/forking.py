"""A new game that shares its past with another."""

from datetime import UTC, datetime
from typing import Annotated

from msgspec import Meta

from events.membership import Fork
from events.messages import Record
from events.refusals import Refusal
from events.words import ActNumber, Name
from service.access.visitors import Visitor
from service.games.games import Issued, current_row, new_game_id
from service.live.cache import no_such_game
from service.live.referee import Conditions, require_head
from service.node import Node
from service.store.copying import copy_log
from service.store.data import copy_data
from service.store.database import Sql
from service.store.games import keyed_game
from service.store.log import GameLog
from service.store.people import people_of
from service.transfer.copies import Copy, make_copy


class NewFork(Record, frozen=True):
    """Where to branch off, and what to call the new game."""

    at: Annotated[ActNumber | None, Meta(description="The last act to copy. By default, the latest.")] = None
    name: Annotated[Name | None, Meta(description="By default, the original's.")] = None
    external_id: Annotated[Name | None, Meta(description="Your own id for it. The original's is not copied.")] = None


async def fork_game(node: Node, visitor: Visitor, new: NewFork, conditions: Conditions) -> Issued:
    source = visitor.game
    table = (await source.current()).table
    visitor.require_gm(table, "fork the game")
    # Games' keys are the application's, and one GM's choice of key must not take another's.
    key = conditions.idempotency_key and f"fork {source.id} {visitor.member} {conditions.idempotency_key}"
    if not (key and await keyed_game(node.database, source.row.application, key)):
        require_head(table.at, conditions.expected_head)
    at = new.at or table.at
    if at > table.at:
        raise Refusal("no_such_act", f"There is no act {at}. The latest is {table.at}.")
    original = await current_row(node, source)
    row = original._replace(
        id=new_game_id(),
        name=new.name or original.name,
        external_id=new.external_id,
        created=datetime.now(UTC),
        inherited=at,
    )

    async def fill(sql: Sql) -> None:
        await copy_log(sql, source.id, row.id, at)
        if await GameLog(sql, row.id, source.ruleset).hash_at(at) is None:
            raise no_such_game()
        await copy_data(sql, source.id, row.id)

    people = await people_of(node.database, source.id)
    copy = Copy(row=row, command=Fork(), member=visitor.member, via=visitor.via, people=people, fill=fill)
    return await make_copy(node, copy, conditions._replace(idempotency_key=key))
