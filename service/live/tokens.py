"""The member tokens that a node has seen, so that playing needs no lookup."""

import structlog

from service.store.credentials import Token, hashed, token_for
from service.store.database import Database
from service.store.durability import surviving_tokens

MOST_REMEMBERED = 20_000

log = structlog.get_logger()


class KnownToken(Token):
    """Requests and streams that hold one see it marked, since its seat may now be given to somebody else."""

    lost = False


class KnownTokens:
    """What a token stands for changes only if Postgres loses it. Whether it still works is in the game's state."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._tokens: dict[bytes, KnownToken] = {}
        self._timeline: str | None = None

    async def find(self, secret: str) -> Token | None:
        digest = hashed(secret)
        if digest not in self._tokens and (token := await token_for(self._database, secret)):
            if len(self._tokens) >= MOST_REMEMBERED:
                self._tokens.clear()
            return self._tokens.setdefault(digest, KnownToken(*token))
        return self._tokens.get(digest)

    async def follow(self, timeline: str) -> None:
        """Before anything that was read on this timeline is used."""
        if self._timeline not in (None, timeline):
            await self.forget_lost()
            if self._timeline != timeline:
                log.warning("postgres_failed_over", timeline=timeline)
        self._timeline = timeline

    async def forget_lost(self, game: str | None = None) -> None:
        asked = {digest: token for digest, token in self._tokens.items() if game in (None, token.game)}
        for digest in asked.keys() - await surviving_tokens(self._database, asked):
            asked[digest].lost = True
            self._tokens.pop(digest, None)
