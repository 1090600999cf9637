"""Who is asking, and what they are at a game's table."""

from typing import NamedTuple

from events.act import Via
from events.refusals import Forbidden, Refusal, Unauthenticated, Unavailable
from events.words import Role
from projections.table import Table
from projections.views import SPECTATOR, Viewer
from service.access.rates import Rates
from service.engine.decisions import Author
from service.live.cache import LiveGame, LiveGames, no_such_game
from service.live.tokens import KnownToken
from service.rules.membership import require_member
from service.store.credentials import TOKEN_PREFIX, Key, Token, live_key
from service.store.database import Database
from service.store.games import game_row
from service.store.people import member_known_as
from service.store.shares import SHARE_PREFIX, ShareToken, share_for
from service.store.tickets import TICKET_PREFIX, Ticket, use_ticket

Credential = Key | Token | Ticket | ShareToken


def key_behind(credential: Credential) -> str | None:
    """The id of the API key whose revocation ends this credential."""
    if isinstance(credential, Token | ShareToken):
        return None
    return credential.id if isinstance(credential, Key) else credential.key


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

    @property
    def is_application(self) -> bool:
        """An API key in its own name. A ticket that it made is no more than a spectator."""
        return self.member is None and isinstance(self.credential, Key)

    def own_viewer(self, table: Table) -> Viewer:
        if self.member is None:
            return SPECTATOR
        if isinstance(self.credential, KnownToken) and self.credential.lost:
            raise Unauthenticated("bad_credential", "The database has lost this token. Ask for a new one.")
        seat = table.members.get(self.member)
        if not isinstance(self.credential, Key) and (seat is None or seat.since != self.credential.since):
            raise Unauthenticated("revoked", "This member's token has been replaced, or they have left the game.")
        if seat is None:
            raise _not_a_member()
        return Viewer(self.member, seat.role)

    def viewer(self, table: Table) -> Viewer:
        own = self.own_viewer(table)
        if self.seeing_as is None:
            return own
        self.require_gm(table, "look with `as`")
        if self.seeing_as == Role.SPECTATOR:
            return SPECTATOR
        require_member(table, self.seeing_as)
        return Viewer(self.seeing_as, table.members[self.seeing_as].role)

    def require_gm(self, table: Table, deed: str) -> None:
        if not self.own_viewer(table).is_gm:
            advice = " An API key acts as a member. Name a GM in the Chronicler-Member header."
            raise Forbidden("gm_only", f"Only the GM may {deed}.{advice if self.is_application else ''}")

    def author(self, table: Table, idempotency_key: str | None = None) -> Author:
        if self.own_viewer(table).member is None:
            raise no_member()
        return Author(self.member, self.via, idempotency_key)


def no_member() -> Forbidden:
    return Forbidden("no_member", "An API key plays as a member. Name one in the Chronicler-Member header.")


def key_only() -> Forbidden:
    return Forbidden("key_only", "This takes an API key, not a member token or a ticket.")


def is_unreadable(refusal: Unavailable) -> bool:
    """Whether it is one game that this node cannot read, as when its ruleset is missing, while Postgres is there."""
    return refusal.code != "unavailable"


def _not_a_member() -> Forbidden:
    return Forbidden("not_a_member", "The Chronicler-Member header names nobody in this game.")


class Access:
    def __init__(self, database: Database, games: LiveGames, rates: Rates) -> None:
        self._database = database
        self._games = games
        self._rates = rates

    async def identify(self, secret: str) -> Credential:
        if secret.startswith(TOKEN_PREFIX) and (token := await self._games.tokens.find(secret)):
            return token
        if read_only := await self._read_only(secret):
            return read_only
        if key := await live_key(self._database, secret):
            return key
        raise Unauthenticated("bad_credential", "That is not a working API key, member token, ticket or share link.")

    async def identify_ticket(self, secret: str) -> Ticket | ShareToken:
        """URLs end up in logs and histories, so a key or member token in one is refused."""
        if read_only := await self._read_only(secret):
            return read_only
        raise Unauthenticated("bad_credential", "That is not a working ticket or share link. Ask for a new one.")

    async def _read_only(self, secret: str) -> Ticket | ShareToken | None:
        if secret.startswith(SHARE_PREFIX):
            return await share_for(self._database, secret)
        return await use_ticket(self._database, secret) if secret.startswith(TICKET_PREFIX) else None

    async def admit_key(self, credential: Credential) -> Key:
        """For a request that is about no one game."""
        if not isinstance(credential, Key):
            visitor = await self.visit(credential, credential.game, None, None)
            visitor.own_viewer((await visitor.game.current()).table)
            raise key_only()
        self._rates.spend(credential.application)
        return credential

    async def visit(self, credential: Credential, game: str, acting_as: str | None, seeing_as: str | None) -> Visitor:
        """Let a request in. Only one that belongs at this table counts against the game's rate."""
        visitor = await self._visitor(credential, game, acting_as, seeing_as)
        live = visitor.game
        # Once in a window the head is confirmed, or a token that was revoked on another node could go on spending.
        position = await live.current() if live.gone or self._rates.is_first(game) else live.position
        try:
            viewer = visitor.own_viewer(position.table)
        except Refusal:
            viewer = visitor.own_viewer((await live.current()).table)
        is_guest = not (viewer.is_gm or isinstance(credential, Key))
        self._rates.spend(live.row.application, game, (viewer.member or "") if is_guest else None)
        return visitor

    async def _visitor(
        self, credential: Credential, game: str, acting_as: str | None, seeing_as: str | None
    ) -> Visitor:
        if not isinstance(credential, Key):
            if credential.game != game:
                raise no_such_game()
            if acting_as not in (None, credential.member):
                raise Forbidden("key_only", "Only an API key may act as another member.")
            return Visitor(await self._games.get(game), credential, credential.member, seeing_as)
        try:
            live = await self._games.get(game)
        except Unavailable as refusal:
            if is_unreadable(refusal):
                await self._require_owner(credential, game)
            raise
        if live.row.application != credential.application:
            raise no_such_game()
        return Visitor(live, credential, acting_as and await self._member(live, acting_as), seeing_as)

    async def _require_owner(self, key: Key, game: str) -> None:
        """Another application must not learn that a game exists from its failing to load."""
        row = await game_row(self._database, game)
        if row is None or row.application != key.application:
            raise no_such_game()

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
