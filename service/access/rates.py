"""How many requests a game, an application and a stranger may make. Requests are counted in memory, in fixed windows.

With Redis, nodes add up their counts in the background. No request waits for it, and without it each counts alone.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from math import ceil

from redis.asyncio import Redis
from redis.exceptions import RedisError

from events.refusals import TooMany
from service.runtime.settings import Ceilings

WINDOW_SECONDS = 10
SHARE_SECONDS = 0.25
# A count is worth sharing once it has grown by this part of its ceiling, so ordinary play sends Redis nothing.
WORTH_SHARING = 0.01

# What is counted (an application, a game, a member or a stranger's address), and which one.
Account = tuple[str, str]


class Rates:
    def __init__(self, ceilings: Ceilings | None, redis: Redis | None, clock: Callable[[], float] = time.time) -> None:
        self._ceilings = _by_kind(ceilings) if ceilings else {}
        self._redis = redis
        self._clock = clock
        self._window = 0
        self._used: Counter[Account] = Counter()
        self._shared: Counter[Account] = Counter()

    def is_first(self, game: str) -> bool:
        """Whether nothing has been counted against this game in the present window."""
        self._turn_window()
        return bool(self._ceilings) and ("game", game) not in self._used

    def spend(self, application: str, game: str | None = None, guest: str | None = None) -> None:
        """Count one request, or refuse it and count nothing. A `guest` is a player or a spectator."""
        if not self._ceilings:
            return
        accounts = [("application", application)]
        if game is not None:
            accounts.append(("game", game))
        if guest is not None:
            accounts.append(("member", f"{game}:{guest}"))
        self._spend(accounts)

    def spend_as_stranger(self, address: str) -> None:
        """The same, for a request with no working credential."""
        if self._ceilings:
            self._spend([("address", address)])

    def _spend(self, accounts: list[Account]) -> None:
        self._turn_window()
        used = self._used
        for account in accounts:
            if used[account] >= self._ceilings[account[0]]:
                raise self._refusal(account[0])
        for account in accounts:
            used[account] += 1

    async def keep_sharing(self) -> None:
        while self._redis is not None and self._ceilings:
            await asyncio.sleep(SHARE_SECONDS)
            await self.share()

    async def share(self) -> None:
        """Add what is new here to the totals in Redis, and take those totals as the counts."""
        self._turn_window()
        # A new window brings new counters, so an answer that comes too late changes only these old ones.
        window, used, shared = self._window, self._used, self._shared
        news = {
            account: count
            for account, count in (used - shared).items()
            if count >= self._ceilings[account[0]] * WORTH_SHARING
        }
        if self._redis is None or not news:
            return
        key = f"chronicler:rates:{window}"
        try:
            async with self._redis.pipeline(transaction=False) as pipeline:
                for account, count in news.items():
                    pipeline.hincrby(key, ":".join(account), count)
                pipeline.expire(key, 2 * WINDOW_SECONDS)
                *totals, _ = await pipeline.execute()
        except (RedisError, OSError):
            # Redis may have taken them all the same, and a count that is sent twice would refuse honest requests.
            shared.update(news)
            return
        for (account, count), total in zip(news.items(), totals, strict=True):
            elsewhere = max(0, total - shared[account] - count)
            used[account] += elsewhere
            shared[account] += count + elsewhere

    def _turn_window(self) -> None:
        window = int(self._clock() // WINDOW_SECONDS)
        if window != self._window:
            self._window, self._used, self._shared = window, Counter(), Counter()

    def _refusal(self, kind: str) -> TooMany:
        ceiling, wait = self._ceilings[kind], max(1, ceil((self._window + 1) * WINDOW_SECONDS - self._clock()))
        requests = "requests with no working credential" if kind == "address" else "requests"
        detail = f"This {kind} may make {ceiling:,} {requests} in {WINDOW_SECONDS} seconds. Try again in {wait} s."
        return TooMany("rate_limited", detail, retry_after=wait)


def _by_kind(ceilings: Ceilings) -> dict[str, int]:
    return {
        "application": ceilings.application,
        "game": ceilings.game,
        # Half for a player or spectator, which leaves the GM room to remove them.
        "member": ceil(ceilings.game / 2),
        "address": ceilings.strangers,
    }
