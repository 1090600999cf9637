"""Members' names and external ids."""

from typing import NamedTuple

import asyncpg

from events.refusals import Refusal
from service.store.database import Sql


class Person(NamedTuple):
    name: str | None = None
    external_id: str | None = None


async def save_person(sql: Sql, game: str, member: str, person: Person) -> None:
    try:
        await sql.fetch(
            """INSERT INTO people VALUES ($1, $2, $3, $4)
               ON CONFLICT (game, member) DO UPDATE SET name = $3, external_id = $4""",
            game,
            member,
            *person,
        )
    except asyncpg.UniqueViolationError:
        raise Refusal("external_id_taken", "Another member of this game has that external id.") from None


async def people_of(sql: Sql, game: str) -> dict[str, Person]:
    rows = await sql.fetch("SELECT member, name, external_id FROM people WHERE game = $1", game)
    return {member: Person(name, external_id) for member, name, external_id in rows}


async def member_known_as(sql: Sql, game: str, external_id: str) -> str | None:
    rows = await sql.fetch("SELECT member FROM people WHERE game = $1 AND external_id = $2", game, external_id)
    return rows[0][0] if rows else None
