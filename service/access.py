"""Who is asking, and what they are at a game's table."""

from typing import NamedTuple

from events.act import Via
from events.refusals import Forbidden, Unauthenticated
from events.words import Role
from projections.table import Table
from projections.views import SPECTATOR, Viewer
from service.live import LiveGame, LiveGames, no_such_game
from service.playing import Author
from service.rules.membership import require_member
from service.store.credentials import TOKEN_PREFIX, Key, Token, hashed, live_key, token_for
from service.store.database import Database
from service.store.people import member_known_as

Credential = Key | Token

REMEMBERED_TOKENS = 20_000


class Visitor(NamedTuple):
    """A credential at one game. What it may do depends on the table, so each question takes the latest state."""

    game: LiveGame
    credential: Credential
    member: str | None
    # Whose view a GM has asked for: a member's id, or "spectator".
    seeing_as: str | None = None

    @property
    def via(self) -> Via:
        return "token" if isinstance(self.credential, Token) else "key"

    def own_viewer(self, table: Table) -> Viewer:
        if self.member is None:
            return SPECTATOR
        seat = table.members.get(self.member)
        if isinstance(self.credential, Token) and (seat is None or seat.since != self.credential.since):
            raise Unauthenticated("revoked", "This token has been replaced, or its member has left the game.")
        if seat is None:
            raise _not_a_member()
        return Viewer(self.member, seat.role)

    def viewer(self, table: Table) -> Viewer:
        own = self.own_viewer(table)
        if self.seeing_as is None:
            return own
        if not own.is_gm:
            raise Forbidden("gm_only", "Only the GM may look with `as`.")
        if self.seeing_as == Role.SPECTATOR:
            return SPECTATOR
        require_member(table, self.seeing_as)
        return Viewer(self.seeing_as, table.members[self.seeing_as].role)

    def require_gm(self, table: Table, deed: str) -> None:
        if not self.own_viewer(table).is_gm:
            raise Forbidden("gm_only", f"Only the GM may {deed}.")

    def author(self, table: Table, idempotency_key: str | None = None) -> Author:
        if self.own_viewer(table).member is None:
            raise Forbidden("no_member", "An API key plays as a member. Name one in the Chronicler-Member header.")
        return Author(self.member, self.via, idempotency_key)


def _not_a_member() -> Forbidden:
    return Forbidden("not_a_member", "The Chronicler-Member header names nobody in this game.")


class Access:
    def __init__(self, database: Database, games: LiveGames) -> None:
        self._database = database
        self._games = games
        # What a token stands for never changes. Whether it still works is in the game's state.
        self._tokens: dict[bytes, Token] = {}

    async def identify(self, secret: str) -> Credential:
        if secret.startswith(TOKEN_PREFIX):
            digest = hashed(secret)
            if token := self._tokens.get(digest):
                return token
            if token := await token_for(self._database, secret):
                if len(self._tokens) >= REMEMBERED_TOKENS:
                    self._tokens.clear()
                self._tokens[digest] = token
                return token
        if key := await live_key(self._database, secret):
            return key
        raise Unauthenticated("bad_credential", "That is not a working API key or member token.")

    async def visit(self, credential: Credential, game: str, acting_as: str | None, seeing_as: str | None) -> Visitor:
        if isinstance(credential, Token):
            if credential.game != game:
                raise no_such_game()
            if acting_as not in (None, credential.member):
                raise Forbidden("key_only", "Only an API key may act as another member.")
            return Visitor(await self._games.get(game), credential, credential.member, seeing_as)
        live = await self._games.get(game)
        if live.row.application != credential.application:
            raise no_such_game()
        return Visitor(live, credential, acting_as and await self._member(live, acting_as), seeing_as)

    async def _member(self, game: LiveGame, name: str) -> str:
        """A member's id wins over another's external id."""
        if name in game.position.table.members:
            return name
        member = await member_known_as(self._database, game.id, name)
        if member is None and name in (await game.current()).table.members:
            return name
        if member is None:
            raise _not_a_member()
        return member
