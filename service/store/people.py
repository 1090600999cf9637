"""Members' names and external ids."""

from collections.abc import Collection
from typing import NamedTuple

import asyncpg

from events.codec import encode
from events.membership import MemberRemoved
from events.refusals import Refusal
from service.store.database import Sql


class Person(NamedTuple):
    name: str | None = None
    external_id: str | None = None


def external_id_taken() -> Refusal:
    return Refusal("external_id_taken", "Another member of this game has that as their id or external id.")


async def save_person(
    sql: Sql, game: str, member: str, person: Person, fields: Collection[str] = Person._fields
) -> Person:
    """Write only `fields`, so that one change cannot bring back what another has just erased."""
    try:
        rows = await sql.fetch(
            """INSERT INTO people VALUES ($1, $2, $3, $4) ON CONFLICT (game, member) DO UPDATE SET
                   name = CASE WHEN $5 THEN $3 ELSE people.name END,
                   external_id = CASE WHEN $6 THEN $4 ELSE people.external_id END
               RETURNING name, external_id""",
            game,
            member,
            *person,
            *(field in fields for field in Person._fields),
        )
    except asyncpg.UniqueViolationError:
        raise external_id_taken() from None
    return Person(*rows[0])


async def people_of(sql: Sql, game: str) -> dict[str, Person]:
    rows = await sql.fetch("SELECT member, name, external_id FROM people WHERE game = $1", game)
    return {member: Person(name, external_id) for member, name, external_id in rows}


async def member_known_as(sql: Sql, game: str, external_id: str) -> str | None:
    rows = await sql.fetch("SELECT member FROM people WHERE game = $1 AND external_id = $2", game, external_id)
    return rows[0][0] if rows else None


async def has_left(sql: Sql, game: str, member: str) -> bool:
    """Scans the log, since a fork or an import may have no row in `people` for a former member."""
    query = "SELECT 1 FROM acts WHERE game = $1 AND position($2 IN open) > 0 LIMIT 1"
    return bool(await sql.fetch(query, game, encode(MemberRemoved(member))))
