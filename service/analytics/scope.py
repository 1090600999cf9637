"""What a report or feed is about: which games, up to which acts, and through whose eyes."""

from collections.abc import Sequence
from typing import NamedTuple

from projections.views import ANY_GM, Viewer
from service.analytics.catching_up import model_of
from service.analytics.turns import turns_at
from service.games.reader import Reader
from service.rules.registry import is_installed
from service.store.database import Database, Sql
from service.store.durability import make_durable
from service.store.lineage import CountedGame, games_with_heads, held_by_older
from service.store.reports import Span


class Scope(NamedTuple):
    games: Sequence[CountedGame]
    viewer: Viewer

    async def spans(self, sql: Sql) -> list[Span]:
        """An act that several of the games hold belongs to the oldest. A game on its own has all of its acts."""
        shared = await held_by_older(sql, [game.id for game in self.games]) if len(self.games) > 1 else {}
        return [Span(*model_of(game), game.ruleset, shared.get(game.id, 0)) for game in self.games]


def of_game(reader: Reader, ruleset: str | None) -> Scope:
    game = CountedGame(reader.game.id, reader.game.ruleset.id, reader.head)
    return Scope([game] if ruleset in (None, game.ruleset) else [], reader.viewer)


async def of_application(database: Database, application: str, ruleset: str | None) -> Scope:
    async with turns_at(database).querying, database.transaction() as connection:
        await make_durable(connection)
        games = await games_with_heads(connection, application, ruleset)
    # A game whose ruleset is missing cannot be read, and must not hold up a report on the others.
    return Scope([game for game in games if is_installed(game.ruleset)], ANY_GM)
