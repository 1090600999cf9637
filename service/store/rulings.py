"""Finding the rulings that reach some acts, apart from reading them: one can be megabytes long."""

from typing import NamedTuple

from events.rulings import REACH
from service.store.database import Sql


class StoredRuling(NamedTuple):
    """Two that are equal have the same bytes, and so have all the acts before them."""

    game: str
    # Of the game's row. Erasing text keeps the acts' hashes, and changes this.
    version: str
    number: int
    hash: bytes


async def rulings_reaching(sql: Sql, game: str, after: int, as_of: int, reaching: int) -> list[StoredRuling]:
    """Those in (`after`, `as_of`] that touch `reaching` or an earlier act, oldest first."""
    rows = await sql.fetch(
        """SELECT (SELECT xmin::text FROM games WHERE id = $1), number, hash FROM acts
           WHERE game = $1 AND number > $2 AND number <= $3 AND touches_from <= $4 ORDER BY number""",
        game,
        after,
        min(as_of, reaching + REACH + 1),
        reaching,
    )
    return [StoredRuling(game, *row) for row in rows]


async def bytes_of(sql: Sql, ruling: StoredRuling) -> bytes | None:
    rows = await sql.fetch(
        "SELECT coalesce(nullif(sealed, ''), open) FROM acts WHERE game = $1 AND number = $2",
        ruling.game,
        ruling.number,
    )
    return rows[0][0] if rows else None
