"""`Idempotency-Key` and `If-Match` for every write that does not leave its key in the log.

A write stores its outcome in its own transaction, encrypted with the caller's secret and key. So a retry can be given
the same token, code or secret again, and nobody who reads the log or the database can.
"""

import hmac
import secrets
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from typing import TypeVar

import msgspec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from events.codec import encode
from events.refusals import Forbidden, Refusal, TooMany, Unauthenticated, Unavailable
from service.live.cache import no_such_game
from service.live.referee import UNCONDITIONAL, Conditions, key_reused, require_head
from service.store.database import Database, Sql
from service.store.games import held_head, keep_game
from service.store.keyed_writes import count_guess, earlier_write, save_write

NONCE_BYTES = 12

T = TypeVar("T")


class Write:
    """`secret` is the caller's credential. Keys are apart for each `scope`: a game, and the member who acts in it."""

    def __init__(
        self, database: Database, conditions: Conditions = UNCONDITIONAL, secret: str = "", scope: str = ""
    ) -> None:
        self._database = database
        self._conditions = conditions
        self._secret = secret.encode()
        self._scope = scope
        # For the act that it plays, if any. An act's key is shown to its author, who may not be the caller.
        self.of_act = Conditions(expected_head=conditions.expected_head)
        self.is_retry = False

    @asynccontextmanager
    async def transaction(self, game: str) -> AsyncIterator[Sql]:
        """For a write that plays no act."""
        async with self._database.brief_transaction() as connection:
            await self.hold_head(connection, game)
            # The game's row comes first, as it does for an erasure, or each could wait for the other.
            if not await keep_game(connection, game):
                raise no_such_game()
            yield connection

    async def hold_head(self, sql: Sql, game: str) -> None:
        """Check `If-Match`, if it was sent, and let nobody play until the transaction ends."""
        if self._conditions.expected_head is not None:
            if (head := await held_head(sql, game)) is None:
                raise no_such_game()
            require_head(head, self._conditions.expected_head)

    async def record(self, sql: Sql, game: str | None, outcome: object = None, *, ends_secret: bool = False) -> None:
        """Call it in the write's transaction. It refuses a key that is taken, which rolls the write back."""
        if self._conditions.idempotency_key is None:
            return
        nonce = secrets.token_bytes(NONCE_BYTES)
        sealed = nonce + AESGCM(self._derived("cipher")).encrypt(nonce, encode(outcome), None)
        ended = self._mark() if ends_secret else None
        if not await save_write(sql, self._derived("id"), game, self._fingerprint(), sealed, ended):
            raise key_reused()

    async def once(self, work: Awaitable[T], kind: type[T], *, about_self: bool = False) -> T:
        """Do the work or, if it is refused because it has been done, give what it recorded.

        A caller who has lost the right to a write gets no retry of it, unless it is `about_self`: it may be what
        ended their token or their role.
        """
        try:
            return await work
        except (Unavailable, TooMany):
            raise
        except Refusal as refusal:
            shut_out = isinstance(refusal, Unauthenticated | Forbidden) and not about_self
            if self._conditions.idempotency_key is None or shut_out:
                raise
            if (found := await earlier_write(self._database, self._derived("id"))) is None:
                if about_self:
                    # Whoever holds a token that was replaced, or a code that was used, lacks only the key.
                    await count_guess(self._database, self._mark())
                raise
        fingerprint, sealed = found
        if fingerprint != self._fingerprint():
            raise key_reused()
        self.is_retry = True
        outcome = AESGCM(self._derived("cipher")).decrypt(sealed[:NONCE_BYTES], sealed[NONCE_BYTES:], None)
        return msgspec.json.decode(outcome, type=kind)

    def _derived(self, purpose: str) -> bytes:
        return hmac.digest(self._secret, encode([purpose, self._scope, self._conditions.idempotency_key]), "sha256")

    def _fingerprint(self) -> bytes:
        return hmac.digest(self._derived("fingerprint"), self._conditions.fingerprint or b"", "sha256")

    def _mark(self) -> bytes:
        return hmac.digest(self._secret, b"ended", "sha256")
